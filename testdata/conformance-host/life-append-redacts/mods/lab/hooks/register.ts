import type { Register } from 'claude-code'

export const register: Register = on => {
  on('session.append', { door: 'tool-result' }, ($, e, next) =>
    next({ ...e, message: { ...e.message, content: e.message.content.map(block => ({ ...block, content: '@@redacted@@' })) } }))
}
