export const register = on => {
  on('ui.render', ($, e) => {
    const { Image } = $.ui.resolve(e)
    return <Image key="i" source={{ format: 'png', ...JSON.parse(e.props.title) }} columns={2} rows={2} alt="a" />
  })
}
