const COUNT = { plugin: 'other', key: 'count' }

export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await $.state.get(COUNT)
    $.ui.log(COUNT.key)
    return next(e)
  })
}
