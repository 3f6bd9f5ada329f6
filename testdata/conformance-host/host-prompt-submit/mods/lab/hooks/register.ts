import type { Register } from 'claude-code'

export const register: Register = on => {
  let isSent = false
  on('turn.complete', ($, e, next) => {
    if (!isSent) void $.prompt.submit({ text: '@@more@@' })
    isSent = true
    return next(e)
  })
}
