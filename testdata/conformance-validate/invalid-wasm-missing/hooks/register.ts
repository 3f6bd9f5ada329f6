export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await $.wasm.compile('./adder.wasm')
    return next(e)
  })
}
