export const register = on => {
  on('engine.create', ($, e, next) => next(e))
  on('command.run', async $ => { $.model.stream({ model: 'haiku', prompt: 'x' }); return {} })
}
