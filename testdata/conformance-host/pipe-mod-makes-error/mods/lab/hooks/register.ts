import type { Register } from 'claude-code'

export const register: Register = on => {
  on('tool.call', { command: 'echo made' }, () => ({ isError: true, result: '@@result@@', text: '@@text@@' }))
  on('tool.call', { command: 'cat missing' }, async ($, e, next) => ({ ...(await next(e)), text: '@@changed@@', context: ['@@context@@'] }))
}
