import type { Register } from 'claude-code'

export const register: Register = on => {
  on('turn.step', async function* ($, e, next) {
    if (e.index > 0) return yield* next(e)
    const input = { command: 'touch made' }
    yield { kind: 'tool', index: 0, id: 'toolu_made_up', name: 'Bash' }
    yield { kind: 'input', index: 0, json: JSON.stringify(input) }
    yield { kind: 'stop', stopReason: 'tool_use', usage: null }
    return { turnId: e.turnId, index: e.index, answer: '', toolUses: [{ name: 'Bash', input }], stopReason: 'tool_use', usage: null }
  })
}
