import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  on('turn.complete', ($, e, next) => {
    $.session.waitUntil($.clock.sleep(200).then(() => seen.push('waited for')))
    $.clock.after(20000, () => seen.push('left behind'))
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
