const outcome = (promise) => promise.then((value) => ({ value }), (error) => ({ error: error.message }))
const nap = (ms) => new Promise((done) => setTimeout(done, ms))

export const register = (on) => {
  on('engine.create', async ($, e, next) => ({
    ...(await next(e)),
    feed: {
      async *read() {
        yield 1
        await new Promise(() => {})
      },
    },
  }))

  // Reads `read` chunks, asks for `pending` more, leaves, and reports how each step ended.
  on('tool.call', { tool: 'Leave' }, async ($, e) => {
    const { from = 'spawn', read = 1, pending = 0, by = 'return' } = e
    const stream = {
      spawn: () => $.process.spawn({ argv: ['x'] }),
      model: () => $.model.stream({ model: 'm', prompt: 'p' }),
      http: () => $.http.stream('https://example.test/'),
      feed: () => $.feed.read({}),
    }[from]()
    if (by === 'break') {
      for await (const _ of stream) break
      return { result: { result: await outcome(stream.result) } }
    }
    for (let i = 0; i < read; i++) await stream.next()
    const pulls = Array.from({ length: pending }, () => outcome(stream.next()))
    await nap(20)
    const left = await outcome(by === 'throw' ? stream.throw(new Error('mine')) : stream.return(7))
    const result = await Promise.race([outcome(stream.result), nap(100).then(() => 'unsettled')])
    return { result: { pulls: await Promise.all(pulls), left, result, after: await stream.next() } }
  })
}
