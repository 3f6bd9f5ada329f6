const heard: string[] = []

export function register(on) {
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Button } = $.ui.resolve(e)
    return <Button key="close" label="Close" onPress={() => $.ui.close({ id: 'pane' })} />
  })
  on('command.run', async ($, e) => {
    if (e.command === 'close') await $.ui.close({ id: 'pane' })
    if (e.command === 'timer' || e.command === 'outlast') $.clock.after(1, () => $.ui.close({ id: 'pane' }))
    if (e.command === 'outlast') await $.clock.sleep(5)
    if (e.command === 'tool') $.clock.after(1, () => $.tool.call({ tool: 'Bash', command: 'ls' }))
    if (e.command === 'relay') $.clock.after(1, () => $.store.get('relay'))
    if (e.command === 'background') void $.clock.sleep(1).then(() => $.ui.close({ id: 'pane' }))
    if (e.command === 'later') await $.store.keys()
    if (e.command === 'again') heard.push('again')
    return { text: heard.join() }
  })
  on('ui.close', ($, e, next) => (heard.push('ui.close'), next(e)))
  on('tool.call', ($, e, next) => (heard.push('tool.call'), next(e)))
  on('tool.check', ($, e, next) => (heard.push('tool.check'), next(e)))
  on('clock.after', ($, e, next) => (heard.push('clock.after'), next(e)))
}
