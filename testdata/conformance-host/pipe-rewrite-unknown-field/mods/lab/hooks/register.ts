import type { Register } from 'claude-code'

export const register: Register = on => {
  on('tool.call', ($, e, next) => next({ ...e, extra: 1 }))
}
