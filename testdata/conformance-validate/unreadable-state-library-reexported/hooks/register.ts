import { read } from './library'

export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await read($, { plugin: 'other', key: 'count' })
    return next(e)
  })
}
