export function register(on, options) {
  on('engine.create', ($, e, next) => next(e)).catch(() => ({}))
}
