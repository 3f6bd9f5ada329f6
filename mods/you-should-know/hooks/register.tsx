import { atom, type EngineInterface, type Register, read, update } from 'claude-code'

import { readAlong } from './reader'

const notes = atom({ plugin: 'you-should-know', key: 'notes' } as const, { turnId: '', lines: [] })

async function takeNotes($: EngineInterface, turnId: string, model: string): Promise<void> {
  try {
    const lines = await readAlong($, model)
    await update($, notes, now => (now.turnId === turnId ? { turnId, lines } : now))
  } catch (error) {
    $.ui.log(`could not read along: ${error}`, { to: 'debug' })
  }
}

export const register: Register = (on, options) => {
  const model = String(options.model || 'haiku')

  on('turn.start', async ($, e, next) => {
    if (e.agentId === undefined) await update($, notes, () => ({ turnId: e.turnId, lines: [] }))
    return next(e)
  })

  on('turn.complete', ($, e, next) => {
    // Not awaited: the person gets the prompt back while the second model reads.
    if (e.agentId === undefined && !e.isAborted) $.session.waitUntil(takeNotes($, e.turnId, model))
    return next(e)
  })

  on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => {
    const { lines } = await read($, notes)
    if (lines.length === 0 || e.props.hasSurvey) return next(e)

    const { Box, Button, Text } = $.ui.resolve(e)
    const dismiss = () => update($, notes, now => ({ ...now, lines: [] }))
    return (
      <Box flexDirection="column" borderStyle="round" borderColor="warning" paddingX={1}>
        <Box justifyContent="space-between">
          <Text color="warning" weight="bold">
            You should know
          </Text>
          <Button key="dismiss" label="Dismiss" role="dismiss" dimColor onPress={dismiss} />
        </Box>
        {lines.map(line => (
          <Text maxLines={2}>• {line}</Text>
        ))}
      </Box>
    )
  })
}
