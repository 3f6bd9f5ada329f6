export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    $.ui.toast(`${e.text}`, { place: 'bar' })
    $.ui.toast(e.text + '!', { place: 'bar' })
    $.ui.toast(undefined, { place: 'bar', key: 'a' })
    return next(e)
  })
}
