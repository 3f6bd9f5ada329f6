export function register(on) {
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Code } = $.ui.resolve(e)
    return <Code format="diff" source={e.props.title} />
  })
}
