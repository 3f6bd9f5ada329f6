import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  on('tool.run', async ($, e, next) => ({ ...(await next(e)), isEnd: true }))
  on('classic.Stop', () => {
    seen.push('Stop')
    return { block: '@@again@@' }
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
