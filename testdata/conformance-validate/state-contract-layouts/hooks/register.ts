export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await $.state.get({ plugin: 'demo', key: 'rows' })
    await $.state.get({ plugin: 'demo', key: 'open-row' })
    await $.state.get({ plugin: 'demo', key: 'type' })
    await $.state.get({ plugin: 'demo', key: 'last' })
    return next(e)
  })
}
