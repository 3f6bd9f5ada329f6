export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await $.state.get({ plugin: 'demo', key: 'count' })
    return next(e)
  })
}
