import type { EngineInterface } from 'claude-code'

import type { Target } from '../types'
import type { Operand } from './shell'

const MAX_FOLDERS = 400
const SAMPLES = 3

type Entry = { name: string; kind: string; size: number; isLink: boolean }

function patternOf(glob: string): RegExp {
  const escaped = glob.replace(/[.+^${}()|[\]\\]/g, '\\$&')
  return new RegExp(
    `^${glob.startsWith('.') ? '' : '(?!\\.)'}${escaped.replace(/\*+/g, '.*').replaceAll('?', '.')}$`,
    's',
  )
}

async function expand($: EngineInterface, glob: string): Promise<string[]> {
  let paths = ['']
  for (const part of glob.split('/').slice(1)) {
    const matches: string[] = []
    for (const path of paths) {
      const entries: Entry[] | undefined = /[*?]/.test(part) ? await $.fs.list(`${path}/`).catch(() => []) : undefined
      const names = entries?.map(entry => entry.name).filter(name => patternOf(part).test(name)) ?? [part]
      matches.push(...names.map(name => `${path}/${name}`))
    }
    paths = matches
  }
  return paths
}

/** Counts what deleting an operand would remove. Like rm, it follows a link only when a slash asks it to. */
export async function survey($: EngineInterface, { name, path, isGlob }: Operand): Promise<Target> {
  const target: Target = { name, kind: 'missing', files: 0, bytes: 0, isPartial: false, samples: [] }
  if (path === undefined) return { ...target, kind: 'unknown' }

  const folders: { path: string; shown: string }[] = []
  const note = (at: string, shown: string, entry: Omit<Entry, 'name'>): void => {
    if (entry.kind === 'dir' && (!entry.isLink || at.endsWith('/'))) {
      folders.push({ path: at, shown: shown && `${shown}/` })
      return
    }
    target.files += 1
    target.bytes += entry.isLink ? 0 : entry.size
    if (shown && target.samples.length < SAMPLES) target.samples.push(shown)
  }

  for (const match of isGlob ? await expand($, path) : [path]) {
    if (!(await $.fs.exists(match))) continue
    note(match, isGlob ? (match.split('/').findLast(Boolean) ?? '') : '', await $.fs.stat(match))
    target.kind = folders.length > 0 ? 'dir' : 'file'
  }
  // The list grows as it is walked: breadth first.
  for (const [visited, folder] of folders.entries()) {
    if (visited === MAX_FOLDERS) return { ...target, isPartial: true }
    const entries: Entry[] | undefined = await $.fs.list(folder.path).catch(() => undefined)
    target.isPartial ||= entries === undefined
    for (const entry of entries ?? []) note(`${folder.path}/${entry.name}`, folder.shown + entry.name, entry)
  }
  return target
}
