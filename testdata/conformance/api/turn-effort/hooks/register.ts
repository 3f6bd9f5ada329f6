export function register(on) {
  on('turn.step', async function* ($, e, next) {
    if (e.turnId !== 'keys') return yield* next({ ...e, ...JSON.parse(e.turnId) })
    const stream = next(e)
    const step = await stream.next()
    return { ...step.value, answer: `${Object.keys(stream)}; ${Object.keys(step)}` }
  })
}
