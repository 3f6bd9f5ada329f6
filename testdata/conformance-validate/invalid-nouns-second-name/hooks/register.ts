export function register(on, options) {
  on('engine.create', async ($, e, next) => {
    const beneath = await next(e)
    const same = beneath
    return same
  })
}
