export const register = on => {
  on('engine.create', ($, e, next) => next(e))
  on('command.run', async $ => { await $.model.complete({ model: 'haiku', prompt: 'x' }); return {} })
}
