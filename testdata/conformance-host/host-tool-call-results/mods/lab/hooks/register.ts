import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  on('session.start', async ($, e, next) => {
    for (const command of ['echo fine', 'false', 'rm x']) seen.push(await $.tool.call({ tool: 'Bash', command }))
    seen.push(await $.tool.call({ tool: 'Nonesuch' }).catch(error => error.message))
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
