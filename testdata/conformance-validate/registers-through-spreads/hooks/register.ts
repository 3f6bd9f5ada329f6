const LAST = { name: 'last', description: 'Wins' }
const MORE = ['search']

export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await $.command.register({ name: 'first', ...LAST })
    await $.tool.register({ name: 'lookup', aliases: [...MORE, 'find'] })
    return next(e)
  })
}
