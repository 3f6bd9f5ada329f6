import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  on('tool.call', ($, e, next) => {
    seen.push(e.command)
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
