import { atom, type Register, read, update } from 'claude-code'

import type { Target } from '../types'
import { doomed } from './shell'
import { survey } from './survey'
import { printable, totalOf } from './words'

const SHOWN = 6
const held = atom({ plugin: 'blast-radius', key: 'held' } as const, {})

export const register: Register = on => {
  on('tool.call', { tool: 'Bash' }, async ($, e, next) => {
    if (doomed(e.command, undefined).length === 0) return next(e)

    const targets: Target[] = []
    for (const operand of doomed(e.command, await $.session.cwd())) targets.push(await survey($, operand))

    // A pane for each call, so that an answer never reaches another that waits.
    const id = `blast-${e.tool_use_id.replace(/[^\w-]/g, '').slice(-58)}`
    await update($, held, all => ({ ...all, [id]: { command: e.command, targets } }))
    const rows = 6 + 2 * Math.min(targets.length, SHOWN)
    // The hook's clock stops during a call on $, so the person may take their time.
    const closed = await $.ui.open({ id, title: 'Blast radius', rows, wait: true, focus: true, closeOnEscape: true })
    await update($, held, ({ [id]: _answered, ...others }) => others)

    if (closed.isPlaced && closed.value === 'proceed') return next(e)
    const why = closed.isPlaced ? 'The user cancelled it' : 'Nobody could be asked to confirm it'
    return { deny: `This command would delete ${totalOf(targets)}. ${why}; do not delete them another way.` }
  }).catch((_, e, next) => (next.called ? next(e) : { deny: 'blast-radius could not tell what this would delete.' }))

  on('ui.render', { component: 'Pane', requestId: /^blast-/ }, async ($, e, next) => {
    const call = (await read($, held))[e.requestId]
    if (call === undefined) return next(e)

    const { Box, Button, Text } = $.ui.resolve(e)
    const answer = (value: string) => () => $.ui.close({ id: e.requestId, value })
    return (
      <Box flexDirection="column" rowGap={1}>
        <Box flexDirection="column">
          <Text color="error" weight="bold">
            This would delete {totalOf(call.targets)}
          </Text>
          <Text dimColor maxLines={4}>
            $ {printable(call.command)}
          </Text>
        </Box>
        <Box flexDirection="column">
          {call.targets.slice(0, SHOWN).map(target => (
            <Box flexDirection="column">
              <Box columnGap={2} justifyContent="space-between">
                <Text wrap="truncate-middle">{printable(target.name)}</Text>
                <Box flexShrink={0}>
                  <Text color="warning">{totalOf([target])}</Text>
                </Box>
              </Box>
              {target.samples.length > 0 && (
                <Text dimColor wrap="truncate-end">
                  {'  '}
                  {printable(target.samples.join(', '))}
                  {target.files > target.samples.length && ', …'}
                </Text>
              )}
            </Box>
          ))}
          {call.targets.length > SHOWN && <Text dimColor>and {call.targets.length - SHOWN} more</Text>}
        </Box>
        <Box columnGap={2}>
          <Button key="proceed" label="Proceed" hotkey="p" onPress={answer('proceed')} />
          <Button key="cancel" label="Cancel" hotkey="c" variant="primary" autoFocus onPress={answer('cancel')} />
        </Box>
      </Box>
    )
  })
}
