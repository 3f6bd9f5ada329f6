import { mock, test } from 'claude-code/testing'
import { commands } from './support'

test('a call whose hook is asleep at the end fails the file', async ($, on) => {
  const run = commands($, on)
  const clock = mock.clock(on)
  await run('load')
  void run('sleep')
  await clock.settle()
})
