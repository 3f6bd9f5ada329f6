import type { Reading } from '../types'

export type Sky = { icon: string; name: string; color: string }

const BARS = '▁▂▃▄▅▆▇█'

export const percentOf = ({ tokens, window }: Reading): number => Math.min(100, Math.round((100 * tokens) / window))

export function skyAt(percent: number): Sky {
  if (percent < 25) return { icon: '☀', name: 'Clear', color: 'success' }
  if (percent < 50) return { icon: '☁', name: 'Cloudy', color: 'suggestion' }
  if (percent < 75) return { icon: '☂', name: 'Showers', color: 'warning' }
  return { icon: '↯', name: 'Storm', color: 'error' }
}

export const barOf = (reading: Reading): string => BARS.charAt(Math.min(7, Math.floor(percentOf(reading) / 12.5)))

export function short(tokens: number): string {
  if (tokens >= 999_500) return `${Number((tokens / 1e6).toFixed(1))}M`
  return tokens >= 1000 ? `${Math.round(tokens / 1000)}k` : String(tokens)
}

/** Where the readings are heading, at the mean pace since the context last shrank. */
export function outlook(readings: Reading[], now: Reading): string {
  const since = readings.findLastIndex((reading, i) => reading.tokens < (readings[i - 1]?.tokens ?? 0))
  const run = readings.slice(Math.max(since, 0))
  if (run.length < 2) return since > 0 ? 'clearing' : ''
  const pace = (now.tokens - (run[0]?.tokens ?? 0)) / (run.length - 1)
  const turns = Math.ceil((now.window - now.tokens) / pace)
  if (turns <= 1) return 'full next turn'
  return turns < 100 ? `full in ${turns} turns` : 'steady'
}
