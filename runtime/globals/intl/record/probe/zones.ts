import { nameAt } from './dates'
import { Pool } from './tables'

const [firstYear, lastYear] = [1970, 2030]

/** During these years, this offset in minutes goes by this name. The last year may be open: 0. */
type Period = [offset: number, from: number, to: number, name: number]

export interface Zones {
  periods: Record<string, Period[]>
  /** A zone and a moment at which each name is in use. */
  samples: [zone: string, moment: number][]
}

function minutes(offset: string): number {
  const [, sign, hours, rest] = /([-+])(\d+):(\d+)/.exec(offset) ?? ['', '+', 0, 0]
  return (sign === '-' ? -1 : 1) * (60 * Number(hours) + Number(rest))
}

export function zones(ids: string[]): Zones {
  const names = new Pool<string[]>()
  const result: Zones = { periods: {}, samples: [] }
  for (const timeZone of ids.filter(id => id !== 'Factory')) {
    const formats = (['longOffset', 'long', 'short'] as const).map(
      timeZoneName => new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName }),
    )
    const periods: Period[] = []
    const open = new Map<number, Period>()
    for (let year = firstYear; year <= lastYear; year++) {
      const seen = new Map<number, Set<number>>()
      for (const moment of [0, 2, 4, 6, 8, 10, 11.99].map(month => Date.UTC(year, 0, 1, 0, month * 43_800))) {
        const [offset = '', ...texts] = formats.map(format => nameAt(format, moment))
        const name = names.id(texts)
        if (!result.samples[name] || moment > result.samples[name][1]) result.samples[name] = [timeZone, moment]
        seen.set(minutes(offset), (seen.get(minutes(offset)) ?? new Set<number>()).add(name))
      }
      for (const [offset, [name = 0, rival]] of seen) {
        // A year in which one offset has two names is left out.
        if (rival !== undefined || open.get(offset)?.[3] !== name) open.delete(offset)
        if (rival !== undefined) continue
        const period = open.get(offset) ?? [offset, year, year, name]
        if (!open.has(offset)) periods.push(period)
        open.set(offset, period)
        period[2] = year === lastYear ? 0 : year
      }
    }
    result.periods[timeZone] = periods
  }
  return result
}
