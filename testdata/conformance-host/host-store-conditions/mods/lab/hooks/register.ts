import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  on('session.start', async ($, e, next) => {
    seen.push(await $.store.get('k', { isVersioned: true }))
    const made = await $.store.set('k', 1, { ifVersion: 0 })
    seen.push(made.isSet, (await $.store.set('k', 2, { ifVersion: 0 })).isSet)
    const read = await $.store.get('k', { isVersioned: true })
    seen.push(read.value, read.version === made.version, await $.store.delete('k', { ifVersion: read.version }))
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
