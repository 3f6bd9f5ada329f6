export const register = on => {
  let fromTimer = 'none'
  on('session.id', () => ({ value: 'own' }))
  on('session.start', ($, e, next) => {
    $.clock.after(20, async () => {
      fromTimer = (await $.session.id()) === 'own' ? 'heard' : 'skipped'
    })
    return next(e)
  })
  on('prompt.submit', async ($, e, next) => {
    await $.clock.sleep(300)
    const fromHook = (await $.session.id()) === 'own' ? 'heard' : 'skipped'
    return next({ ...e, text: `@@timer-${fromTimer}@@ @@hook-${fromHook}@@` })
  })
}
