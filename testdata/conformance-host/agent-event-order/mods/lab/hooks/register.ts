import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  const heard = /^(agent\.(spawn|report)|turn\.(start|complete)|tool\.call|classic\.(Subagent.*|Stop|PostToolUse|PostToolBatch))$/
  on('*', ($, e, next) => {
    if (heard.test(next.event)) seen.push(`${next.event}${e.agentId || e.agent_id ? ' in the agent' : ''}`)
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
