import { mock, test } from 'claude-code/testing'
import { commands } from './support'

test('a call made once that sleep is aborted is refused, and fails the file', async ($, on) => {
  const run = commands($, on)
  const clock = mock.clock(on)
  await run('load')
  void run('leave-sleep-then-call')
  await clock.settle()
})
