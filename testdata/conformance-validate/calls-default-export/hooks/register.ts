import greet from './greet'

export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    greet($)
    return next(e)
  })
}
