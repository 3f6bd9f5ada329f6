export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    void $
    if (false) report($)
    if (!true) $.fs.read('a')
    if (0) $.fs.write('a', '')
    $.ui.log('kept')
    return next(e)
  })
}
