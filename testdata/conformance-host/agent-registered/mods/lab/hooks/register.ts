import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  let finish: (answer: string) => void
  on('session.start', async ($, e, next) => {
    seen.push((await $.agent.register({ name: 'scout', description: 'Scouts', prompt: '@@agent-prompt@@' })).agent)
    return next(e)
  })
  on('prompt.submit', async ($, e, next) => {
    const answered = new Promise(resolve => (finish = resolve))
    await $.agent.spawn({ prompt: '@@task@@', subagentType: 'lab:scout' })
    seen.push(await answered, (await $.agent.list()).map(agent => [agent.type, agent.spawnedBy]))
    return next(e)
  })
  on('turn.complete', ($, e, next) => {
    if (e.agentId) finish(e.answer)
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
