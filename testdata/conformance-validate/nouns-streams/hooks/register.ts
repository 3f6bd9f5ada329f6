class Voice {}

export function register(on, options) {
  on('engine.create', async ($, e, next) => ({
    ...(await next(e)),
    made: new Voice(),
    mixed: { say() {}, level: 1 },
    feed: { async *lines() {}, words: async function* () {} },
    turn: {},
  }))
}
