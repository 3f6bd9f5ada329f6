import type { Register } from 'claude-code'

export const register: Register = on => {
  on('classic.PreToolUse', { command: 'touch one' }, () => ({ ask: '@@pre@@', additionalContext: ['@@context@@'] }))
  on('tool.check', { input: { command: 'touch two' } }, () => ({ decision: 'ask', reason: '@@check@@' }))
}
