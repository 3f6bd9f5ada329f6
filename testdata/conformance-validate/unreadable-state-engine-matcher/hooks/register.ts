export function register(on, options) {
  on('state.set', { plugin: 'engine', key: options.key }, $ => $.state.get({ plugin: 'engine', key: 'mode' }))
}
