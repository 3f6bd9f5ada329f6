import type { Register } from 'claude-code'

export const register: Register = on => {
  on('turn.start', async ($, e, next) => {
    await $.state.set({ plugin: 'demo', key: 'turn' }, e.turnId)
    return next(e)
  })
}
