import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  let turnId = ''
  on('turn.start', ($, e, next) => {
    turnId = e.turnId
    return next(e)
  })
  on('classic.PostToolBatch', async ($, e, next) => {
    await $.turn.abort({ turnId })
    return next(e)
  })
  on('turn.complete', ($, e, next) => {
    seen.push([e.reason, e.isAborted])
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
