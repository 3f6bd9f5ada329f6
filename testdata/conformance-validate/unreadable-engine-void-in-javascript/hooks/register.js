export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    void $
    return next(e)
  })
}
