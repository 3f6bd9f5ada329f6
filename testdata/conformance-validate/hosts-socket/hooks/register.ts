const SOCKET = '/run/daemon.sock'

export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await $.http.fetch('https://daemon.example/', { socketPath: SOCKET })
    $.http.stream('https://open.example/', undefined)
    return next(e)
  })
}
