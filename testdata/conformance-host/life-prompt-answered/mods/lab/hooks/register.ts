import type { Register } from 'claude-code'

export const register: Register = on => {
  on('prompt.submit', () => ({ text: '@@own@@' }))
}
