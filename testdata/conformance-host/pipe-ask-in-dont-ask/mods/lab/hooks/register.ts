import type { Register } from 'claude-code'

export const register: Register = on => {
  on('tool.check', { input: { command: 'touch two' } }, () => ({ decision: 'ask', reason: '@@mod@@' }))
}
