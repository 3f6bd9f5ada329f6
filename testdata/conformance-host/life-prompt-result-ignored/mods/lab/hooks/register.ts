import type { Register } from 'claude-code'

export const register: Register = on => {
  on('prompt.submit', async ($, e, next) => ({ ...(await next(e)), text: '@@late@@', context: ['@@late-context@@'] }))
}
