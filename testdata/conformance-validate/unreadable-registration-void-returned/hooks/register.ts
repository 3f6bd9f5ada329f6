export function register(on, options) {
  setTimeout(() => void on('turn.start', ($, e, next) => next(e)))
}
