import type { Register } from 'claude-code'

export const register: Register = on => {
  on('agent.spawn', ($, e, next) => next({ ...e, prompt: '@@other-task@@' }))
  on('agent.report', ($, e, next) => next({ ...e, text: '@@other-report@@' }))
}
