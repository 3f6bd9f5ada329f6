import { expect, test } from 'claude-code/testing'

const EXIT = { code: 1, signal: null }
const LET_GO = 'process.spawn: the stream was let go'
const CLOSED = { error: 'the stream was closed before its result' }
const DONE = { value: { done: true } }
const chunk = (text: string) => ({ stream: 'stdout', text })
const leave = async ($, how) => (await $.tool.call({ tool: 'Leave', ...how })).result

const aborted = (next, log: string[]) =>
  new Promise((done) => next.signal.addEventListener('abort', () => done(log.push(next.signal.reason.message))))

// Yields a chunk, waits for the abort, and goes on as `rest` does.
function stub(on, rest = async function* (): any { return { value: EXIT } }, event = 'process.spawn') {
  const log: string[] = []
  on(event, async function* (_, e, next) {
    const abort = aborted(next, log)
    try {
      yield chunk('a')
      await abort
      return yield* rest()
    } finally {
      log.push('finally')
    }
  })
  return log
}

for (const by of ['break', 'return', 'throw']) {
  test(`${by} aborts the hook, closes it, and rejects result`, async ($, on) => {
    const log = stub(on)
    expect((await leave($, { by })).result).toEqual(CLOSED)
    expect(log).toEqual([LET_GO, 'finally'])
  })
}

test('return drops its argument, and later pulls are done', async ($, on) => {
  stub(on)
  expect(await leave($, {})).toEqual({ pulls: [], left: DONE, result: CLOSED, after: { done: true } })
})

test('a stream that was never read raises nothing, and has no result', async ($, on) => {
  const log = stub(on)
  expect(await leave($, { read: 0 })).toMatchObject({ left: DONE, result: 'unsettled' })
  expect(log).toEqual([])
})

test('a pending pull gets the end, and result follows it', async ($, on) => {
  const log = stub(on)
  expect(await leave($, { pending: 1 })).toMatchObject({ pulls: [{ value: { done: true, value: EXIT } }], result: { value: EXIT } })
  expect(log).toEqual([LET_GO, 'finally'])
})

test('throw waits behind a pending pull too', async ($, on) => {
  stub(on)
  expect(await leave($, { pending: 1, by: 'throw' })).toMatchObject({ left: { error: 'mine' }, result: { value: EXIT } })
})

async function* goesOn() {
  yield chunk('b')
  yield chunk('c')
}

test('a pending pull gets a chunk, and result rejects', async ($, on) => {
  stub(on, goesOn)
  expect(await leave($, { pending: 1 })).toMatchObject({ pulls: [{ value: { done: false, value: chunk('b') } }], result: CLOSED })
})

test('a second pending pull gets no chunk', async ($, on) => {
  stub(on, goesOn)
  const { pulls, result } = await leave($, { pending: 2 })
  expect([pulls[1], result]).toEqual([DONE, {}])
})

for (const [what, rest] of Object.entries({
  'a throw': async function* () { throw new Error('boom') },
  'a deny': async function* () { return { deny: 'no' } },
})) {
  test(`${what} after the abort only ends the stream`, async ($, on) => {
    stub(on, rest)
    const { pulls, result } = await leave($, { pending: 1 })
    expect([pulls, result]).toEqual([[DONE], {}])
  })
}

const relay = {
  name: 'relay',
  register(on) {
    on('process.spawn', async function* ($, e, next) {
      return yield* next(e)
    })
  },
}

test('the abort reaches a hook beneath another', { plugins: [relay] }, async ($, on) => {
  const log = stub(on)
  expect((await leave($, { pending: 1 })).result).toEqual({ value: EXIT })
  expect(log).toEqual([LET_GO, 'finally'])
})

test('a hook that ignores the abort is skipped after 5 s, past its .catch', { timeoutMs: 15000, plugins: [relay] }, async ($, on) => {
  on('process.spawn', async function* () {
    yield chunk('a')
    await new Promise(() => {})
  }).catch(async function* () {
    return { value: EXIT }
  })
  const start = Date.now()
  const { pulls, result } = await leave($, { pending: 1 })
  expect([pulls, result]).toEqual([[DONE], {}])
  expect(Date.now() - start).toBeGreaterThan(4500)
})

for (const [from, event, value] of [
  ['model', 'model.complete', { isAnswered: true, text: 'x' }],
  ['http', 'http.fetch', { status: 200, ok: true, headers: {}, text: 'x' }],
] as const) {
  test(`leaving $.${from}.stream aborts ${event}`, async ($, on) => {
    const log: string[] = []
    on(event, async (_, e, next) => {
      await aborted(next, log)
      return { value }
    })
    expect(await leave($, { from, read: 0, pending: 1 })).toMatchObject({ pulls: [{ value: { value: { text: 'x' } } }], result: CLOSED })
    expect(log).toEqual([`${from}.stream: the stream was let go`])
  })
}

test("leaving an added noun's stream aborts its hook", async ($, on) => {
  const log = stub(on, undefined, 'feed.read')
  await leave($, { from: 'feed' })
  expect(log).toEqual(['interface.call: the stream was let go', 'finally'])
})

test("an added noun's own generator is not waited for", { timeoutMs: 3000 }, async ($) => {
  expect((await leave($, { from: 'feed', pending: 1 })).pulls).toEqual([DONE])
})

const asker = {
  name: 'asker',
  register(on) {
    on('process.spawn', async function* ($) {
      yield { stream: 'stdout', text: 'a' }
      await $.session.cwd()
      return { value: { code: 0, signal: null } }
    })
  },
}

test('the abort reaches a call that the hook has in flight', { plugins: [asker] }, async ($, on) => {
  const log: string[] = []
  on('session.cwd', async (_, e, next) => {
    await Promise.race([aborted(next, log), new Promise((done) => setTimeout(done, 300))])
    return { value: '/' }
  })
  await leave($, { pending: 1 })
  expect(log.length).toBe(1)
})
