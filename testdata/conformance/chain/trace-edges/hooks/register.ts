let seen = ''
const note = next => {
  seen = next.trace.map(link => `${link.index} ${link.plugin} ${link.outcome}`).join(', ')
}

export const register = on => {
  on('tool.call', async ($, e, next) => {
    try {
      return await next(e)
    } finally {
      note(next)
    }
  })
  on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => {
    const tree = await next(e)
    note(next)
    return tree
  })
  on('plugin.register', ($, e, next) => {
    seen += e.provenance
    return next(e)
  })
  on('command.run', { command: 'seen' }, () => ({ text: seen }))
  on('command.run', { command: 'absent' }, async $ => {
    try {
      return await $.weather.today({})
    } catch (error) {
      return { text: `${error instanceof TypeError} ${error.message}` }
    }
  })
}
