import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  on('prompt.mention', async ($, e, next) => {
    if (e.mention === 'private.txt') return { deny: '@@why@@' }
    const answer = await next(e)
    if (e.mention === 'note.txt') seen.push(e, answer)
    return answer
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
