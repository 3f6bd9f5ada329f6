export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await $.ui.render({ plugin: 'demo', component: e.text })
    return next(e)
  })
}
