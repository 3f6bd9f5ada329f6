import { mock, test } from 'claude-code/testing'
import { commands } from './support'

test('a sleep left running, and not caught, fails the file', async ($, on) => {
  const run = commands($, on)
  const clock = mock.clock(on)
  await run('load')
  void run('leave-sleep')
  await clock.settle()
})
