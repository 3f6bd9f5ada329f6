import { atom, type Register, read, update } from 'claude-code'

import { type Change, sceneOf } from './scene'

const PANE = 'replay'
const KEPT = 60
const recording = atom({ plugin: 'replay-theater', key: 'recording' } as const, [])
const reel = atom({ plugin: 'replay-theater', key: 'reel' } as const, { scenes: [], at: 0 })

export const register: Register = on => {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'replay', description: "Step through the last turn's edits" })
    return next(e)
  })

  on('tool.call', { tool: ['Edit', 'Write'] }, async ($, e, next) => {
    const ran = await next(e)
    const scene = ran.isError || !ran.result ? undefined : sceneOf(ran.result as Change)
    if (scene) await update($, recording, scenes => [...scenes, scene].slice(-KEPT))
    return ran
  }).catch((_, e, next) => next(e))

  on('turn.complete', async ($, e, next) => {
    const scenes = await read($, recording)
    if (e.agentId === undefined && scenes.length > 0) {
      await update($, reel, () => ({ scenes, at: 0 }))
      await update($, recording, () => [])
      $.ui.toast(`/replay shows ${scenes.length === 1 ? 'the edit' : `the ${scenes.length} edits`} of this turn`)
    }
    return next(e)
  })

  on('command.run', { command: 'replay' }, async $ => {
    const { scenes } = await update($, reel, shown => ({ ...shown, at: 0 }))
    if (scenes.length === 0) return { text: 'No edits to replay yet.' }
    const { isPlaced } = await $.ui.open({ id: PANE, title: 'Replay', rows: 16, focus: true, closeOnEscape: true })
    return isPlaced ? {} : { text: scenes.map(scene => `${scene.path}\n${scene.patch}`).join('\n\n') }
  })

  on('ui.render', { component: 'Pane', requestId: PANE }, async ($, e, next) => {
    const { scenes, at } = await read($, reel)
    const scene = scenes[at]
    if (scene === undefined) return next(e)

    const { Box, Button, Code, Text } = $.ui.resolve(e)
    const step = (by: number) => () =>
      update($, reel, shown => ({ ...shown, at: Math.max(0, Math.min(shown.scenes.length - 1, shown.at + by)) }))
    return (
      <Box flexDirection="column" rowGap={1}>
        <Box columnGap={2}>
          <Box flexShrink={0} columnGap={1}>
            <Text color="claude" weight="bold" tabular>
              Edit {at + 1} of {scenes.length}
            </Text>
            <Text color="success">+{scene.added}</Text>
            <Text color="error">-{scene.removed}</Text>
          </Box>
          <Text wrap="truncate-start">{scene.path}</Text>
        </Box>
        <Box flexDirection="column" overflowY="scroll">
          <Code source={scene.patch} format="diff" path={scene.path} wrap="truncate-end" />
        </Box>
        <Box columnGap={2}>
          <Button key="previous" label="Previous" hotkey="p" dimColor={at === 0} onPress={step(-1)} />
          <Button key="next" label="Next" hotkey="n" dimColor={at === scenes.length - 1} autoFocus onPress={step(1)} />
          <Button key="close" label="Close" hotkey="q" role="dismiss" onPress={() => $.ui.close({ id: PANE })} />
        </Box>
      </Box>
    )
  })
}
