import type { Scene } from '../types'

type Hunk = { oldStart: number; newStart: number; lines: string[] }

/** What Edit and Write answer. */
export type Change = { filePath?: string; content?: string; type?: string; structuredPatch?: Hunk[] }

// Together these keep a turn's edits well inside what one value of $.state may hold.
const MAX_HUNKS = 10
const MAX_LINES = 200
const MAX_COLUMNS = 200
const MAX_PATCH = 30_000

/** A tree that holds a control character is refused. */
const printable = (line: string): string => line.replace(/\r$/, '').replace(/[^\P{Cc}\t]/gu, '�')

const count = (lines: string[], mark: string): number => lines.filter(line => line.startsWith(mark)).length

function textOf(hunk: Hunk): string {
  const lines = hunk.lines.slice(0, MAX_LINES).map(line => printable(line.slice(0, MAX_COLUMNS)))
  const kept = count(lines, ' ')
  const header = `@@ -${hunk.oldStart},${kept + count(lines, '-')} +${hunk.newStart},${kept + count(lines, '+')} @@`
  return [header, ...lines].join('\n')
}

/** The scene of a tool's result, if it changed anything. */
export function sceneOf({ filePath, content, type, structuredPatch = [] }: Change): Scene | undefined {
  const created = type === 'create' && content ? content.replace(/\n$/, '').split('\n') : undefined
  const hunks = created ? [{ oldStart: 0, newStart: 1, lines: created.map(line => `+${line}`) }] : structuredPatch
  if (filePath === undefined || hunks.length === 0) return undefined

  const lines = hunks.flatMap(hunk => hunk.lines)
  const patch = hunks
    .slice(0, MAX_HUNKS)
    .map(textOf)
    .reduce((so, hunk) => (so.length + hunk.length > MAX_PATCH ? so : `${so}\n${hunk}`))
  return { path: printable(filePath), patch, added: count(lines, '+'), removed: count(lines, '-') }
}
