export function register(on, options) {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'review', description: 'Taken' })
    await $.command.register({ name: 'notes', description: 'Free' })
    return next(e)
  })
  on('command.run', { command: 'review' }, () => ({ text: 'shipped' }))
  on('command.run', { command: 'notes' }, () => ({ text: 'own' }))
}
