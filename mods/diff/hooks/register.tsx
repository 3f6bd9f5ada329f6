import { atom, type EngineInterface, type Register, read, update } from 'claude-code'

import type { Changes } from '../types'
import { printable, readChanges } from './changes'

const PANE = 'diff'
const LISTED = 5
const changes = atom({ plugin: 'diff', key: 'changes' } as const, { branch: '', files: [] })

async function refresh($: EngineInterface, pick?: string): Promise<Changes> {
  const now = await readChanges($, pick ?? (await read($, changes)).picked)
  return update($, changes, () => now)
}

export const register: Register = on => {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'diff', description: 'Show the uncommitted changes' })
    return next(e)
  })

  on('command.run', { command: 'diff' }, async $ => {
    const { files, problem } = await refresh($)
    if (problem) return { text: problem }
    const { isPlaced } = await $.ui.open({ id: PANE, title: 'Changes', rows: 18, focus: true, closeOnEscape: true })
    return isPlaced ? {} : { text: files.map(file => `${file.path} +${file.added} -${file.removed}`).join('\n') }
  })

  on('turn.complete', async ($, e, next) => {
    const result = await next(e)
    if (e.agentId === undefined && (await $.ui.panes()).length > 0) await refresh($)
    return result
  })

  on('ui.render', { component: 'Pane', requestId: PANE }, async ($, e) => {
    const { Box, Button, Code, Text } = $.ui.resolve(e)
    const { branch, files, picked, patch, problem } = await read($, changes)
    if (problem) return <Text dimColor>{printable(problem)}</Text>

    const at = files.findIndex(file => file.path === picked)
    const first = Math.max(0, Math.min(at - Math.floor(LISTED / 2), files.length - LISTED))
    const step = (by: number) => () => refresh($, files.at((at + by) % files.length)?.path)
    return (
      <Box flexDirection="column" rowGap={1}>
        <Box flexDirection="column">
          <Text wrap="truncate-end">
            <Text weight="bold">
              {files.length} {files.length === 1 ? 'file' : 'files'} changed
            </Text>
            <Text dimColor> on {printable(branch)}</Text>
          </Text>
          {files.slice(first, first + LISTED).map((file, i) => (
            <Button key={`file-${first + i}`} plain onPress={() => refresh($, file.path)}>
              <Text color="suggestion">{file.path === picked ? '❯ ' : '  '}</Text>
              {printable(file.path)}
              {file.added > 0 && <Text color="success"> +{file.added}</Text>}
              {file.removed > 0 && <Text color="error"> -{file.removed}</Text>}
              {file.note !== '' && <Text dimColor> {printable(file.note)}</Text>}
            </Button>
          ))}
        </Box>
        <Box flexDirection="column" overflowY="scroll">
          {patch ? <Code source={patch} format="diff" /> : <Text dimColor>No lines to show.</Text>}
        </Box>
        <Box columnGap={2}>
          <Button key="previous" label="Previous" hotkey="p" plain onPress={step(-1)} />
          <Button key="next" label="Next" hotkey="n" plain autoFocus onPress={step(1)} />
          <Button key="refresh" label="Refresh" hotkey="r" plain onPress={() => refresh($)} />
        </Box>
      </Box>
    )
  })
}
