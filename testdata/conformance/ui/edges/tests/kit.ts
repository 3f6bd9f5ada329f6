export const mount = ($, title, rest = {}) =>
  $.ui.mount({ plugin: 'edges', surface: 'terminal', component: 'Pane', props: { title }, ...rest })

/** The tree as drawn, less the mark on its root. */
export const drawn = async ($, title, rest?) => {
  const { part, ...tree } = await (await mount($, title, rest)).drawn()
  return tree
}

export const draws = async $ => Number((await $.command.run({ command: 'draws', args: '' })).text)
