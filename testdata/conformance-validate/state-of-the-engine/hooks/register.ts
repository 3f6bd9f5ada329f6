export function register(on, options) {
  on('state.set', { plugin: 'engine', key: ['mode', 'nothing'] }, ($, e, next) => next(e))
  on('turn.start', $ => $.state.get({ plugin: 'engine', key: 'gate', id: 'beta' }))
}
