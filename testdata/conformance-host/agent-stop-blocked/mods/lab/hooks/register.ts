import type { Register } from 'claude-code'

export const register: Register = on => {
  on('classic.SubagentStart', () => ({ additionalContext: ['@@context@@'] }))
  on('classic.SubagentStop', ($, e, next) => (e.stop_hook_active ? next(e) : { block: '@@again@@' }))
}
