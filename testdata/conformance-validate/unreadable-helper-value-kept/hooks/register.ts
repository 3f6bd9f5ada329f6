function install(on) {
  on('turn.start', ($, e, next) => next(e))
}

export function register(on, options) {
  const registration = install(on)
}
