import type { Register } from 'claude-code'

export const register: Register = on => {
  on('tool.call', { command: 'echo denied' }, () => ({ deny: 'no' }))
  on('tool.call', { command: 'echo late' }, async ($, e, next) => {
    await next(e)
    return { deny: 'no' }
  })
}
