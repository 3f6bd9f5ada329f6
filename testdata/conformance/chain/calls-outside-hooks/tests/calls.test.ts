import { expect, mock, test } from 'claude-code/testing'

const plugins = [
  {
    name: 'relay',
    register(on) {
      on('store.get', async $ => {
        await $.ui.close({ id: 'pane' })
        return { value: undefined }
      })
      on('store.keys', $ => {
        $.clock.after(1, () => $.command.run({ command: 'again' }))
        return { value: [] }
      })
    },
  },
]

function world(on) {
  const reached: string[] = []
  on('ui.close', () => (reached.push('ui.close'), { value: undefined }))
  on('tool.call', () => (reached.push('tool.call'), { result: '' }))
  return { reached, clock: mock.clock(on) }
}

const heard = async $ => (await $.command.run({ command: 'heard', args: '' })).text

for (const [title, command, wanted] of [
  ['a plugin hears the call of a hook that runs', 'close', 'ui.close'],
  ['and of a timer while the hook that set it runs, but not its wait', 'outlast', 'ui.close'],
  ['it does not hear the call of a timer once that hook has answered', 'timer', ''],
  ['nor of work that the hook left running', 'background', ''],
  ['nor the stages of such a tool call', 'tool', ''],
  ['nor what another plugin calls in answering one', 'relay', ''],
]) {
  test(title, { plugins }, async ($, on) => {
    const { reached, clock } = world(on)
    const running = $.command.run({ command, args: '' })
    await clock.advance(10)
    await running
    expect(reached).toHaveLength(1)
    expect(await heard($)).toBe(wanted)
  })
}

test("a hook hears the call of another plugin's timer, though it led to that timer", { plugins }, async ($, on) => {
  const { clock } = world(on)
  await $.command.run({ command: 'later', args: '' })
  await clock.advance(10)
  expect(await heard($)).toBe('clock.after,again')
})

test("a plugin does not hear the call of its Button's handler", async ($, on) => {
  const { reached } = world(on)
  const ui = await $.ui.mount({ plugin: 'listener', surface: 'terminal', component: 'Pane', props: {} })
  await ui.press({ key: 'close' })
  expect(reached).toEqual(['ui.close'])
  expect(await heard($)).toBe('')
})
