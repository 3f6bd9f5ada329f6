import type { Register } from 'claude-code'

import { far } from './far/place'

const seen = { plugin: 'edges', key: 'seen' } as const
const noop = () => {}
const cells = (...words) => new Uint8Array(Uint32Array.of(...words).buffer).toBase64()

// Each drawing is named by `props.title`.
const drawings = (table, beneath) => {
  const { Box, Button, Client, Code, Image, Link, Markdown, Progress, Raster, Select, Svg, Text } = table
  const dot = <Image source={{ rgba: 'AAAAAA==', width: 1, height: 1 }} columns={1} rows={1} alt="dot" />
  return {
    plain: () => <Box><Text>a</Text><Button label="go" onPress={noop} /></Box>,
    names: () => <Text>{Object.keys(table).at(-1)}</Text>,
    ordered: () => <Box><Button hotkey="g" label="Go" key="go" onPress={noop} /><Select label="By" options={[{ value: 'a' }]} key="by" onSelect={noop} /></Box>,
    card: () => <Button key="card" onPress={noop}>one <Box>two{'three'}</Box>{dot}</Button>,
    oddBorder: () => <Box key="k" borderStyle="wavy" hover={{ borderStyle: 'round' }} />,
    longDiff: () => <Code format="diff" source={'@@ -1 +1 @@\n-a\n+b\n+c'} />,
    gitDiff: () => <Code format="diff" source={'diff --git a b\n--- a\n+++ b\n@@ -1 +1 @@\n-a\n+b\n\\ No newline at end of file\n'} />,
    links: () => <Box>{['https://a.test', 'http://localhost:3000/a', 'https://a.test:443/', 'https://a.test/a/../b'].map(href => <Link href={href} />)}</Box>,
    sideways: () => <Box overflowX="scroll">a<Text maxLines={2}>b</Text></Box>,
    floats: () => <Box position="absolute" anchor="above" />,
    bar: () => <Progress label="Sync" />,
    around: () => <Box paddingX={2}>{beneath}</Box>,
    overflowing: () => <Box>{'x'.repeat(99998)}<Text>abcde</Text><Text>f</Text></Box>,
    far: () => far(table),

    hiddenScope: () => <Box key="k" display="none"><Text hover={{ bold: true }} /></Box>,
    undefinedHover: () => <Box key="k" hover={{ backgroundColor: undefined }} />,
    blurredButton: () => <Box position="absolute" blur={1}><Button label="a" onPress={noop} /></Box>,
    floatingCard: () => <Button key="k" onPress={noop}><Box position="absolute">a</Box></Button>,
    wideCell: () => <Raster key="r" columns={1} rows={1} cells={cells(0x4e00, 0, 0)} />,
    alphaCell: () => <Raster key="r" columns={1} rows={1} cells={cells(65, 0xff000000, 0)} />,
    undefinedProps: () => <Client key="view" module="./view.tsx" props={{ a: undefined }} />,
    keyedText: () => ({ type: 'Text', props: { key: 'a' } }),
    literalButton: () => ({ type: 'Button', props: { key: 'a', label: 'a' }, onPress: noop }),
    reservedAction: () => <Button label="a" action="app:exit" onPress={noop} />,
    embedded: () => <Svg source="<svg><image /></svg>" alt="a" />,
    grows: () => <Box flexGrow={1}>{beneath}</Box>,
    wordy: () => <Box><Text>{'x'.repeat(480)}</Text>{beneath}</Box>,

    promise: () => <Box>{Promise.resolve('a')}</Box>,
    number: () => ({ type: 'Text', children: [1] }),
    unpressable: () => <Markdown key="k" text="a" pressableLinks={['a']} />,
    forged: () => ({ type: 'Button', props: { key: 'a', label: 'a' }, press: { plugin: 'edges', handle: 1e9 } }),
  }
}

const SITES = ['Pane', 'AbovePrompt', 'BesidePrompt', 'Backdrop', 'Ask', 'AskUserQuestion']

export const register: Register = on => {
  let draws = 0
  let timer

  on('ui.render', { component: SITES }, async ($, e, next) => {
    const table = $.ui.resolve(e)
    const { Client, Text } = table
    const { title, view } = e.props
    draws += 1

    if (title === 'client') return <Client key="view" module="./view.tsx" props={view} />
    if (title === 'reads') return <Text>{(await $.state.get(seen)).value}</Text>
    if (title === 'ticks') timer ??= $.clock.every(1000, () => $.ui.invalidate('ui.render'))
    if (title === 'restless') $.ui.invalidate('ui.render')
    if (title === 'ticks' || title === 'restless') return <Text>{draws}</Text>
    if (title === undefined) return next(e)
    return drawings(table, e.component.startsWith('Ask') ? await next(e) : undefined)[title]()
  })

  on('ui.message', (_, e) => (e.data.round < 6 ? { props: { mode: 'echoes', round: e.data.round } } : {}))

  on('command.run', { command: 'write' }, async $ => (await $.state.set(seen, 1), { text: '' }))
  on('command.run', { command: 'draws' }, () => ({ text: String(draws) }))
}
