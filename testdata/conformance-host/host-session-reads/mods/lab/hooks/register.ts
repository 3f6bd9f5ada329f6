import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  on('turn.complete', async ($, e, next) => {
    seen.push(...(await $.session.messages()).map(row => [row.role, row.text, row.toolUses.map(use => [use.tool, use.text]), row.toolResults?.length]))
    seen.push(await $.session.turns(), (await $.session.usage()).context, await $.session.repo(), await $.session.surfaces())
    seen.push(await $.model.complete({ model: 'haiku', prompt: '@@aside@@' }), await $.model.classify('@@text@@', ['open', 'done']))
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
