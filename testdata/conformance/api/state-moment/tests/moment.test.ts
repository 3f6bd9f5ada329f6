import { expect, mock, test } from 'claude-code/testing'

const nap = () => new Promise((done) => setTimeout(done, 20))

for (const [step, seen] of [
  ['nothing', 'at the first read'],
  ['a write', 'at the step'],
  ['a missed write', 'at the step'],
  ['a write, with no read before it', 'at the last read'],
  ['a missed write, with no read before it', 'at the last read'],
  ['a refused write', 'at the first read'],
  ['a denied write', 'at the first read'],
  ['a write that a hook answers', 'at the first read'],
  ['a write that a hook delays', 'after the delay'],
  ['a write by a hook beneath', 'at the step'],
  ['a write by the hook of an op', 'at the step'],
  ['a write by the hook of a raised event', 'at the first read'],
  ['a write by a timer', 'at the step'],
  ['a write by a timeout', 'at the step'],
]) {
  test(`after ${step}, another key reads as it stood ${seen}`, async ($, on) => {
    const clock = mock.clock(on)
    let release
    const released = new Promise((done) => (release = done))
    on('state.set', async (_, e, next) => {
      if (e.value === 'deny') return { deny: 'no' }
      if (e.value === 'answer') return { value: { isSet: true, version: 1 } }
      if (e.value === 'delay') await released
      return next(e)
    })
    const put = (args: string) => $.command.run({ command: 'put', args })

    await put('at the first read')
    const slow = $.command.run({ command: 'slow', args: step })
    await clock.advance(0)
    await put('at the step')
    await clock.advance(15)
    await nap()
    await put('after the delay')
    release()
    await nap()
    await put('at the last read')
    await clock.advance(10)
    expect((await slow).text).toBe(seen)
  })
}
