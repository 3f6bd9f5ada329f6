export function register(on, options) {
  on('turn.start', async ($, e, next) => {
    await $.env.get('GITHUB_' + 'TOKEN')
    return next(e)
  })
}
