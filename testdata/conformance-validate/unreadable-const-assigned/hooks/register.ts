const turns = 0

export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    if (e.text) turns = 1
    return next(e)
  })
}
