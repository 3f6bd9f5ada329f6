export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    for (const on of [true, false]) $.ui.log(String(on))
    return next(e)
  })
}
