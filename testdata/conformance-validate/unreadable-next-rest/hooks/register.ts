export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    const { signal, ...others } = next
    return next(e)
  })
}
