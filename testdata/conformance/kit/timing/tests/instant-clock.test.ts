import type { On } from 'claude-code'
import { type Engine, expect, test } from 'claude-code/testing'
import { wait } from './support'

/** Answers every wait at once, runs a command, and returns the toasts. */
async function start($: Engine, on: On, command: string) {
  const toasts: string[] = []
  on('clock.after', () => ({ value: undefined }))
  on('clock.every', () => ({ value: undefined }))
  on('ui.toast', (_, e) => {
    toasts.push(e.text)
    return { value: undefined }
  })
  await $.command.run({ command, args: '' } as never)
  return toasts
}

for (const timer of ['after', 'every']) {
  test(`a hook's last act, clock.${timer}, fires once the test has the hook's answer`, async ($, on) => {
    const toasts = await start($, on, timer)
    expect(toasts).toEqual([])
    await wait(0)
    expect(toasts[0]).toBe(timer)
  })
}

test('an interval ticks about once a millisecond at most', async ($, on) => {
  const toasts = await start($, on, 'every')
  const began = Date.now()
  await wait(100)
  expect(toasts.length).toBeLessThan(2 * (Date.now() - began))
})

test('it ticks before each read of a drawing', async ($, on) => {
  const toasts = await start($, on, 'every')
  const ui = await $.ui.mount({ plugin: 'timing', surface: 'terminal', component: 'Pane', props: {} } as never)
  const before = toasts.length
  await ui.drawn()
  expect(toasts.length).toBeGreaterThan(before)
})

test('a sleep loses a race with a read that is also answered at once', async ($, on) => {
  on('clock.sleep', () => ({ value: undefined }))
  on('fs.read', () => ({ value: 'read' }))
  expect(await $.command.run({ command: 'limit', args: '' } as never)).toEqual({ text: 'read' })
})
