import type { Register } from 'claude-code'

export const register: Register = on => {
  on('skill.prompt', ($, e, next) => next({ ...e, text: `${e.text} @@by-${e.source}@@` }))
}
