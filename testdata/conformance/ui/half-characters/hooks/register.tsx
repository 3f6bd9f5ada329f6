const clipped = 'ok 🎉'.slice(0, 4)

export function register(on) {
  on('command.run', async ($, e) => {
    if (e.command === 'status') $.ui.status(clipped)
    if (e.command === 'toast') $.ui.toast(clipped)
    if (e.command === 'log') $.ui.log(clipped)
    if (e.command === 'notify') await $.ui.notify(clipped)
    if (e.command === 'fill') await $.prompt.fill({ text: clipped })
    if (e.command === 'suggest') await $.prompt.suggest({ text: clipped })
    if (e.command === 'open') await $.ui.open({ id: 'pane', title: clipped })
    if (e.command === 'register') await $.command.register({ name: 'clip', description: clipped })
    if (e.command === 'ask') await $.ui.ask(clipped, { options: ['a', 'b'], header: '12345678901🎉' })
    if (e.command === 'store') await $.store.set('key', `${clipped}\n"\\`)
    return { text: clipped }
  })
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Box, Text, Select } = $.ui.resolve(e)
    return (
      <Box>
        <Text>{clipped}</Text>
        <Select key="pick" options={[{ value: 'a', label: clipped }]} onSelect={() => {}} />
      </Box>
    )
  })
}
