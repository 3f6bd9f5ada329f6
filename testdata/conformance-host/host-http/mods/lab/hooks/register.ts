import type { Register } from 'claude-code'

export const register: Register = on => {
  const seen: unknown[] = []
  on('session.start', async ($, e, next) => {
    const { token } = await $.process.open({ argv: ['node', 'server.js'] })
    await $.process.read({ token })
    const base = 'http://127.0.0.1:{{port}}'
    const posted = await $.http.fetch(base, { method: 'POST', headers: { Colour: 'green' }, body: 'sent' })
    seen.push([posted.status, posted.ok, posted.headers['x-seen'], posted.text])
    seen.push((await $.http.fetch(`${base}/away`)).headers['x-seen'])
    const manual = await $.http.fetch(`${base}/away`, { redirect: 'manual' })
    seen.push([manual.status, manual.ok, manual.headers.location])
    for await (const piece of $.http.stream(base, { method: 'PUT', body: 'streamed' })) seen.push(piece)
    await $.process.close({ token })
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
