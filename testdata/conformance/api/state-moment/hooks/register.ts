const SEEN = { plugin: 'p', key: 'seen' } as const
const OTHER = { plugin: 'p', key: 'other' } as const

export const register = (on) => {
  on('command.run', { command: 'put' }, async ($, e) => {
    await $.state.set(SEEN, e.args)
    return { text: '' }
  })
  on('tool.call', { tool: 'Write' }, async ($) => ({ result: await $.state.set(OTHER, 'x') }))
  on('store.get', async ($) => ({ value: await $.state.set(OTHER, 'x') }))

  // Reads, takes the named step after 10 ms, and reads again after 20.
  on('command.run', { command: 'slow' }, async ($, e, next) => {
    const steps = {
      'nothing': () => {},
      'a write': () => $.state.set(OTHER, 'x'),
      'a write, with no read before it': () => $.state.set(OTHER, 'x'),
      'a missed write': () => $.state.set(OTHER, 'x', { ifVersion: 9999 }),
      'a missed write, with no read before it': () => $.state.set(OTHER, 'x', { ifVersion: 9999 }),
      'a refused write': () => $.state.set(OTHER, undefined).catch(() => {}),
      'a denied write': () => $.state.set(OTHER, 'deny').catch(() => {}),
      'a write that a hook answers': () => $.state.set(OTHER, 'answer'),
      'a write that a hook delays': () => void $.state.set(OTHER, 'delay'),
      'a write by a hook beneath': () => next(e),
      'a write by the hook of an op': () => $.store.get('k'),
      'a write by the hook of a raised event': () => $.tool.call({ tool: 'Write' }),
      'a write by a timer': () => void $.clock.after(1, () => $.state.set(OTHER, 'x')),
      'a write by a timeout': () => new Promise((done) => setTimeout(() => done($.state.set(OTHER, 'x')), 0)),
    }
    if (!e.args.includes('no read')) await $.state.get(SEEN)
    await $.clock.sleep(10)
    await steps[e.args]()
    await $.clock.sleep(10)
    return { text: (await $.state.get(SEEN)).value }
  })
  on('command.run', { command: 'slow' }, async ($) => {
    await $.state.set(OTHER, 'x')
    return { text: '' }
  })
}
