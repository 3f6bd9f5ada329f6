import { expect, test } from 'claude-code/testing'

const clipped = 'ok \ud83c'
const mended = 'ok \ufffd'
const done = { value: undefined }

for (const [command, event, answer, wanted] of [
  ['status', 'ui.status', done, { text: mended }],
  ['toast', 'ui.toast', done, { text: mended }],
  ['log', 'ui.log', done, { text: mended }],
  ['notify', 'ui.notify', done, { text: mended }],
  ['fill', 'prompt.fill', { isFilled: true }, { text: mended }],
  ['suggest', 'prompt.suggest', { isShown: true }, { text: mended }],
  ['open', 'ui.open', done, { title: mended }],
  ['register', 'command.register', done, { description: mended }],
  ['ask', 'tool.call', { result: { answers: { [mended]: 'a' } } }, { questions: [{ question: mended, header: '12345678901' }] }],
  ['store', 'store.set', done, { value: `${clipped}\n"\\` }],
] as const) {
  test(`half a character in ${event}`, async ($, on) => {
    let heard
    on(event, (_, e) => ((heard = e), answer))
    on('command.run', () => ({}))
    await $.command.run({ command, args: '' })
    expect(heard).toMatchObject(wanted)
  })
}

test("a command's text keeps half a character", async $ => {
  expect((await $.command.run({ command: 'other', args: '' })).text).toBe(clipped)
})

test('a drawing mends it, in children and in props', async $ => {
  const ui = await $.ui.mount({ plugin: 'clipper', surface: 'terminal', component: 'Pane', props: {} })
  expect((await ui.find({ type: 'Text' })).text).toBe(mended)
  expect((await ui.find({ key: 'pick' })).props.options).toEqual([{ value: 'a', label: mended }])
})
