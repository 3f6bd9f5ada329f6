import { atom, type Register, read, update } from 'claude-code'

const calls = atom({ plugin: 'mod-name', key: 'calls' } as const, {})

export const register: Register = on => {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'tool-calls', description: 'Count the tool calls of this session' })
    return next(e)
  })

  on('tool.call', async ($, e, next) => {
    await update($, calls, counts => ({ ...counts, [e.tool]: (counts[e.tool] ?? 0) + 1 }))
    return next(e)
  }).catch((_, e, next) => next(e)) // a guard would answer { deny } here; a counter lets the call go on

  on('command.run', { command: 'tool-calls' }, async $ => {
    const lines = Object.entries(await read($, calls)).map(([tool, count]) => `${tool}: ${count}`)
    return { text: lines.join('\n') || 'No tool calls yet.' }
  })
}
