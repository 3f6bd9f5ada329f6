import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  on('session.start', async ($, e, next) => {
    const made = await $.fs.write('a.txt', 'alpha', { ifVersion: 0 })
    seen.push(made.isSet, (await $.fs.write('a.txt', 'again', { ifVersion: 0 })).isSet)
    const again = await $.fs.write('a.txt', 'omega', { ifVersion: made.version })
    seen.push(again.isSet, again.version !== made.version, again.version === (await $.fs.stat('a.txt')).version)
    seen.push(await $.fs.read('a.txt', { offset: 1, length: 3 }))
    seen.push((await $.fs.remove('a.txt', { ifVersion: made.version })).isDeleted, await $.fs.remove('a.txt', { ifVersion: again.version }))
    await $.fs.write('d/b.bin', { base64: 'Yf9i' })
    seen.push(await $.fs.read('d/b.bin', { as: 'bytes' }), await $.fs.read('d/b.bin'))
    for (const call of [$.fs.read('none'), $.fs.read('d'), $.fs.list('d/b.bin'), $.fs.remove('d')]) seen.push(await call.catch(error => error.message))
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
