import { atom, type Register, read, update } from 'claude-code'

import { barOf, outlook, percentOf, short, skyAt } from './forecast'

const KEPT = 12
const readings = atom({ plugin: 'token-weather', key: 'readings' } as const, [])

export const register: Register = on => {
  on('turn.complete', async ($, e, next) => {
    const result = await next(e)
    if (e.agentId !== undefined) return result
    const { tokens, window } = (await $.session.usage()).context
    if (tokens !== undefined && window > 0) {
      await update($, readings, earlier => [...earlier, { tokens, window }].slice(-KEPT))
    }
    return result
  })

  on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => {
    const history = await read($, readings)
    const now = history.at(-1)
    if (now === undefined || e.props.hasSurvey) return next(e)

    const { Box, Text } = $.ui.resolve(e)
    const sky = skyAt(percentOf(now))
    const ahead = outlook(history, now)
    return (
      <Box columnGap={2} flexWrap="wrap">
        <Text color={sky.color} weight="bold">
          {sky.icon} {sky.name}
        </Text>
        <Text>
          {history.map(reading => (
            <Text color={skyAt(percentOf(reading)).color}>{barOf(reading)}</Text>
          ))}
        </Text>
        <Text tabular>{percentOf(now)}% of context</Text>
        <Text dimColor tabular>
          {short(now.tokens)} / {short(now.window)}
          {ahead && ` · ${ahead}`}
        </Text>
      </Box>
    )
  })
}
