import type { EngineInterface, Register } from 'claude-code'

const wait = (ms: number) => new Promise(resolve => setTimeout(resolve, ms))

/** Does one job, and then says so with a toast. */
async function work($: EngineInterface, job: string) {
  if (job === 'read') await $.fs.read('/a')
  if (job === 'scan') for (let i = 0; i < 600; i++) await $.fs.read('/a')
  if (job === 'pause') await wait(60)
  if (job === 'race') await Promise.race([$.fs.read('/a'), wait(450)])
  if (job === 'spawn') for await (const _ of $.process.spawn({ argv: ['tail'] }));
  $.ui.toast(job)
}

export const register: Register = on => {
  on('command.run', async ($, e) => {
    if (e.command === 'await') await work($, e.args)
    if (e.command === 'leave') void work($, e.args)
    if (e.command === 'after') $.clock.after(5000, () => $.ui.toast('after'))
    if (e.command === 'every') $.clock.every(5000, () => $.ui.toast('every'))
    if (e.command === 'limit') return { text: await Promise.race([$.clock.sleep(5000).then(() => 'late'), $.fs.read('/a')]) }
    return { text: 'answered' }
  })
  on('tool.call', async ($, e, next) => {
    await $.fs.read('/rules')
    return next(e)
  })
  on('ui.render', ($, e) => {
    const { Button } = $.ui.resolve(e)
    return <Button key="go" onPress={() => void work($, 'spawn')}>Go</Button>
  })
}
