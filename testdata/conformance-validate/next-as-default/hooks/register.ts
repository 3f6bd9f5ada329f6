export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    const go = (proceed = next) => proceed(e)
    const chosen = e.text ? next : go
    return next(e)
  })
}
