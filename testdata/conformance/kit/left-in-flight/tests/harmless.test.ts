import { mock, test } from 'claude-code/testing'
import { commands, never } from './support'

for (const command of ['quick', 'read', 'parked']) {
  test(`a last call that is not awaited is dropped: ${command}`, async ($, on) => {
    const run = commands($, on)
    await run('load')
    void run(command)
  })
}

for (const command of ['read', 'sleep-caught', 'leave-read', 'leave-sleep-caught', 'timer-sleep']) {
  test(`what is held at the end rejects nothing: ${command}`, async ($, on) => {
    const run = commands($, on)
    const clock = mock.clock(on)
    await run('load')
    void run(command)
    await clock.settle()
  })
}

test('a sleep that the test holds by hand is not aborted', async ($, on) => {
  const run = commands($, on)
  on('clock.sleep', never)
  await run('leave-sleep')
})
