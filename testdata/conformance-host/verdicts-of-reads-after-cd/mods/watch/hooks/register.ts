// Journals each verdict and refuses the call, so that nothing runs.
export const register = on => {
  const lines = []
  on('tool.check', async ($, e, next) => {
    const { decision, rule, hook } = await next(e)
    const call = JSON.stringify(e.input.command ?? `${e.tool} ${e.input.file_path}`)
    lines.push([call, decision, rule, hook, e.isReadOnly && 'read-only'].filter(Boolean).join(' '))
    return { decision: 'deny', reason: 'only looking' }
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', lines.sort().join('\n'))
    return next(e)
  })
}
