import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  on('session.start', async ($, e, next) => {
    await $.process.run(['sh', 'setup.sh'])
    const { revision, ...copy } = await $.vcs.detect({ path: '.' })
    seen.push(copy)
    seen.push(...(await $.vcs.diff({ path: e.cwd, vcs: 'git', base: 'head' })).files)
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
