const COUNT = { plugin: 'other', key: 'count' }

export function unused($) {
  return $.state.get(COUNT)
}

export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await $.state.get(COUNT)
    return next(e)
  })
}
