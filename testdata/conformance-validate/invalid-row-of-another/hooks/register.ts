export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await $.session.append({ message: { type: 'system', name: 'other.recap', content: [] } })
    return next(e)
  })
}
