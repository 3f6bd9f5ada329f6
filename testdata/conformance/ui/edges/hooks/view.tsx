// `props.mode` picks a behaviour.
export default function View(props, surface) {
  const { Button, Text } = surface.elements
  const count = surface.state ?? 0

  if (props.mode === 'counts' && count < props.until) surface.setState(count + 1)
  if (props.mode === 'echoes') surface.post({ round: (props.round ?? 0) + 1 })
  if (props.mode === 'hangs') surface.onKey(() => new Promise(() => {}))
  if (props.mode === 'bar') return h('Progress', { label: 'a' })
  if (props.mode === 'timers') return <Text>{typeof setTimeout}</Text>
  if (props.mode === 'throws') return <Button label="go" onPress={() => { throw new Error('ouch') }} />

  if (props.mode === 'hurries' && surface.state === undefined) {
    surface.setState(0)
    surface.every(1, () => surface.setState(surface.state + 1))
  }

  return <Text>{props.round ?? count}</Text>
}
