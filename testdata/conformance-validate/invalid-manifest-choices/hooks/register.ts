export function register(on, options) {
  on('turn.start', ($, e, next) => next(e))
}
