import type { Register } from 'claude-code'

const outcome = (call: Promise<unknown>) => call.then(() => 'done', () => 'refused')

export const register: Register = on => {
  const seen: unknown[] = []
  on('session.start', async ($, e, next) => {
    const stream = $.process.spawn({ argv: ['sh', '-c', 'cat; exit 3'], input: 'piped' })
    for await (const piece of stream) seen.push(piece)
    seen.push(await stream.result)
    const { token } = await $.process.open({ argv: ['cat'] })
    await $.process.send({ token, text: 'one' })
    seen.push(await $.process.read({ token }))
    await $.process.send({ token, base64: '/w==' })
    seen.push(await $.process.read({ token, as: 'bytes' }))
    await $.process.end({ token })
    seen.push(await $.process.read({ token }), await outcome($.process.read({ token })))
    const sleeper = await $.process.open({ argv: ['sleep', '9'] })
    await $.process.signal({ token: sleeper.token, signal: 'SIGTERM' })
    seen.push(await $.process.read({ token: sleeper.token }))
    return next(e)
  })
  on('session.end', async ($, e, next) => {
    await $.fs.write('journal.txt', seen.map(line => JSON.stringify(line)).join('\n'))
    return next(e)
  })
}
