import type { Register } from 'claude-code'

export const register: Register = on => {
  on('tool.call', async ($, e, next) => {
    const answer = await next(e)
    return e.command === 'cat note.txt' ? { ...answer, result: { ...answer.result, stdout: '@@edited@@' } } : { ...answer, text: '@@text@@' }
  })
}
