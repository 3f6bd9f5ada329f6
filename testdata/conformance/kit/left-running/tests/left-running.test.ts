import { expect, test } from 'claude-code/testing'

// Each pair is a test that leaves something running, and one that says what became of it.
function leave(title: string, jobs: number, start: ($: any) => Promise<unknown>, expected: string) {
  let outcome: Promise<string>
  test(`leaves ${title}`, async ($: any, on: any) => {
    on('store.get', () => ({ value: 1 }))
    await $.command.run({ command: 'load', args: '0' })
    outcome = start($).then(() => 'resolved', String)
    for (let i = 0; i < jobs; i++) await 0
  })
  test(`${title}: ${expected}`, async () => expect(await outcome).toContain(expected))
}

const run = (args: string) => ($: any) => $.command.run({ command: 'go', args })
const mount = ($: any) => $.ui.mount({ plugin: 'left-running', surface: 'terminal', component: 'AbovePrompt', props: {} })

leave('a hook that calls after 2 jobs', 0, run('2'), 'resolved')
leave('a hook that calls after 3 jobs', 0, run('3'), 'no implementation for command.run')
leave('a mount', 0, mount, 'resolved')

let afterSlowHook: Promise<string>
test('leaves a mount after one of its own hooks has waited', async ($: any, on: any) => {
  on('store.get', async () => (await 0, { value: 1 }))
  await $.command.run({ command: 'load', args: '0' })
  afterSlowHook = mount($).then(() => 'resolved', String)
})
test('that mount is resolved too', async () => expect(await afterSlowHook).toBe('resolved'))

leave('a mount that began a job earlier', 1, mount, 'the test ended while the drawing was being raised')
