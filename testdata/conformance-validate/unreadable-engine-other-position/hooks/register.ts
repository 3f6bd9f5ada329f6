export function register(on, options) {
  on('session.start', ($, e, next) => {
    on('turn.start', (engine, $, proceed) => proceed($))
    return next(e)
  })
}
