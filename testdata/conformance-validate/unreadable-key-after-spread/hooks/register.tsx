export function register(on, options) {
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Client } = $.ui.resolve(e)
    return <Text {...e.props} key="title" />
  })
}
