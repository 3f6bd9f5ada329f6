export function register(on, options) {
  on('turn.start', function () {
    return arguments[2](arguments[1])
  })
}
