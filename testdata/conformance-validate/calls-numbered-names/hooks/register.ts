export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    const next2 = e.text.replace(/(a)(b)/, (_, $1, $2) => $2 + $1)
    $.ui.log(next2)
    return next(e)
  })
}
