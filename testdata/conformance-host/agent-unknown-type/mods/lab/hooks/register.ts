import type { Register } from 'claude-code'

export const register: Register = on => {
  on('agent.offer', { agent: 'Explore' }, () => ({ isOffered: false }))
}
