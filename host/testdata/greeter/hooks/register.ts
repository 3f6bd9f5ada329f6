export const register = on => {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'greet', description: 'Say hello, loudly' })
    return next(e)
  })

  on('command.run', { command: 'greet' }, async $ => ({ text: await $.voice.shout(await $.env.get('GREETING')) }))
}
