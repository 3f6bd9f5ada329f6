/** JSON with sorted keys, so that only values are compared. */
export const text = (value: unknown) =>
  JSON.stringify(value, (_, part) =>
    part && typeof part === 'object' && !Array.isArray(part) ? Object.fromEntries(Object.entries(part).sort()) : part,
  )

function changed(value: any) {
  if (typeof value === 'string') return `${value}x`
  if (typeof value === 'number') return value + 0.5
  if (typeof value === 'boolean') return !value
  return Array.isArray(value) ? [...value, 7] : { z: 1 }
}

function emptied(value: any) {
  if (typeof value === 'string') return ''
  if (typeof value === 'number') return -1
  return Array.isArray(value) ? [] : null
}

/** Tries each field left out, mistyped, changed and emptied, in that order, and then an unknown field added. */
export async function survey(sample: any, attempt: (edited: any, key: string) => Promise<string>) {
  const outcomes: Record<string, string> = {}
  for (const [key, value] of Object.entries(sample)) {
    const { [key]: _, ...rest } = sample
    const words = [await attempt(rest, key)]
    for (const other of [typeof value === 'number' ? 'x' : 7, changed(value), emptied(value)]) {
      words.push(await attempt({ ...sample, [key]: other }, key))
    }
    outcomes[key] = words.join(' ')
  }
  return { ...outcomes, unknown: await attempt({ ...sample, unknown: 1 }, 'unknown') }
}

/** "ok" if what was sent arrived, "undone" if the sample did, and otherwise the fields that differ from what was sent. */
export function arrival(arrived: any, sent: any, sample: any) {
  if (text(arrived) === text(sent)) return 'ok'
  if (text(arrived) === text(sample)) return 'undone'
  if (!arrived || typeof arrived !== 'object') return String(text(arrived))
  const keys = [...new Set([...Object.keys(arrived), ...Object.keys(sent)])].sort()
  return keys
    .filter(key => text(arrived[key]) !== text(sent[key]))
    .map(key => (arrived[key] === undefined ? `-${key}` : `${key}=${text(arrived[key])}`))
    .join()
}
