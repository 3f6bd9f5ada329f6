import type { Register } from 'claude-code'

export const register: Register = on => {
  on('command.run', async ($, e, next) => {
    if (e.command === 'read') await $.fs.read('/a')
    if (e.command === 'parked') await new Promise(() => {})
    if (e.command === 'sleep') await $.clock.sleep(1000)
    if (e.command === 'sleep-caught') await $.clock.sleep(1000).catch(() => {})
    if (e.command === 'leave-sleep') void $.clock.sleep(1000)
    if (e.command === 'leave-sleep-caught') void $.clock.sleep(1000).catch(() => $.ui.log('woken'))
    if (e.command === 'leave-sleep-then-call') void $.clock.sleep(1000).catch(() => $.fs.read('/a'))
    if (e.command === 'leave-read') void $.fs.read('/a')
    if (e.command === 'timer-sleep') $.clock.after(0, () => $.clock.sleep(1000))
    return next(e)
  })
}
