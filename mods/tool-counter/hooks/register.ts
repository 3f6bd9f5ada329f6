import { atom, type Register, read, update } from 'claude-code'

const calls = atom({ plugin: 'tool-counter', key: 'calls' } as const, 0)

export const register: Register = on => {
  on('turn.start', async ($, e, next) => {
    if (e.agentId === undefined) await update($, calls, () => 0)
    return next(e)
  })

  on('tool.call', async ($, e, next) => {
    await update($, calls, count => count + 1)
    return next(e)
  }).catch((_, e, next) => next(e))

  on('ui.render', { component: 'Spinner' }, async ($, e, next) => {
    const count = await read($, calls)
    if (count === 0) return next(e)
    const suffix = `${e.props.suffix} · ${count} tool ${count === 1 ? 'call' : 'calls'}`
    return next({ ...e, props: { ...e.props, suffix } })
  })
}
