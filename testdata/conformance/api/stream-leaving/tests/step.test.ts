import { expect, test } from 'claude-code/testing'

const STEP = { turnId: 't', index: 0, model: 'm', messageCount: 1 }
const RESULT = { turnId: 't', index: 0, answer: 'a', toolUses: [], stopReason: 'end_turn', usage: null }

// Yields a chunk, and answers after a while.
function stub(on) {
  const log: string[] = []
  on('turn.step', async function* (_, e, next) {
    next.signal.addEventListener('abort', () => log.push('abort'))
    try {
      yield { kind: 'text', index: 0, text: 'a' }
      await new Promise((done) => setTimeout(done, 50))
      return RESULT
    } finally {
      log.push('finally')
    }
  })
  return log
}

test('return closes the hook with no abort, and drops its argument', async ($, on) => {
  const log = stub(on)
  const stream = $.turn.step(STEP)
  await stream.next()
  expect(await stream.return(7)).toEqual({ done: true })
  expect(log).toEqual(['finally'])
})

test('return gives its argument back before the first pull', async ($, on) => {
  stub(on)
  expect(await $.turn.step(STEP).return(7)).toEqual({ done: true, value: 7 })
})

test('return waits behind a pending pull, and gives its argument back after the end', async ($, on) => {
  const log = stub(on)
  const stream = $.turn.step(STEP)
  await stream.next()
  const pending = stream.next().finally(() => log.push('pulled'))
  expect(await stream.return(7)).toEqual({ done: true, value: 7 })
  expect(await pending).toEqual({ done: true, value: RESULT })
  expect(log).toEqual(['finally', 'pulled'])
})

const leaver = {
  name: 'leaver',
  register(on) {
    on('turn.step', async function* ($, e, next) {
      const stream = next(e)
      await stream.next()
      void stream.next()
      const { value } = await stream.return(7)
      return { ...(await stream.result), answer: String(value) }
    })
  },
}

test("return on next's stream waits behind a pending pull, and drops its argument", { plugins: [leaver] }, async ($, on) => {
  const log = stub(on)
  expect((await $.turn.step(STEP).next()).value).toEqual({ ...RESULT, answer: 'undefined' })
  expect(log).toEqual(['finally'])
})
