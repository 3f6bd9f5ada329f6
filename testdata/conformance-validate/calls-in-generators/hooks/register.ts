export function register(on, options) {
  on('turn.step', async function* ($, { turnId }, { signal }) {
    for await (const chunk of $.process.spawn({ argv: ['date'] })) yield chunk
    await on('turn.start', ($, e, next) => next(e))
  })
}
