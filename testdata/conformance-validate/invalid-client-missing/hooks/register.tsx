export function register(on, options) {
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Client } = $.ui.resolve(e)
    return <Client key="board" module="./board.tsx" />
  })
}
