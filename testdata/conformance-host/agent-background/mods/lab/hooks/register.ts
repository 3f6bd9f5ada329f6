import type { Register } from 'claude-code'

export const register: Register = on => {
  on('turn.step', async function* ($, e, next) {
    if (e.agentId) await $.clock.sleep(700)
    return yield* next(e)
  })
}
