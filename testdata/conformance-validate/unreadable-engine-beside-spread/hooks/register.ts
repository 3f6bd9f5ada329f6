function log($, ...words) {
  $.ui.log(words.join(' '))
}

export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    log($, ...e.words)
    return next(e)
  })
}
