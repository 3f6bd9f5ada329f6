// A disk in memory. A folder exists while it holds a file.
import type { Answers, Clock, Fields } from './host'

declare const TextEncoder: new () => { encode(text: string): Uint8Array }
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string }

type File = { bytes: Uint8Array; version: number; mtimeMs: number }
type At = { path: string; ifVersion?: number }
type Move = { from: string; to: string }

const missing = (path: string): Fields => ({ deny: `ENOENT: no such file or directory, '${path}'` })
const isFolder = (path: string): Fields => ({ deny: `EISDIR: illegal operation on a directory, '${path}'` })

export function makeDisk(cwd: string, initial: Record<string, string | Uint8Array>, clock: Clock) {
  const files = new Map<string, File>()
  let lastVersion = 0

  /** One spelling for each path: absolute, with forward slashes and no drive. */
  function normal(path: string): string {
    const spelled = path.replace(/^[A-Za-z]:(?=[\\/])/, '').replaceAll('\\', '/')
    const parts: string[] = []
    for (const part of (spelled.startsWith('/') ? spelled : `${cwd}/${spelled}`).split('/')) {
      if (part === '..') parts.pop()
      else if (part !== '' && part !== '.') parts.push(part)
    }
    return `/${parts.join('/')}`
  }

  const prefixOf = (folder: string): string => normal(folder).replace(/\/?$/, '/')
  const under = (folder: string): string[] => {
    const prefix = prefixOf(folder)
    return [...files.keys()].filter(path => path.startsWith(prefix))
  }
  const at = (path: string): File | undefined => files.get(normal(path))
  const hasFolder = (path: string): boolean => prefixOf(cwd).startsWith(prefixOf(path)) || under(path).length > 0
  const notAFile = (path: string): Fields => (hasFolder(path) ? isFolder(path) : missing(path))

  function write(path: string, content: string | Uint8Array): void {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content
    files.set(normal(path), { bytes, version: ++lastVersion, mtimeMs: clock.now() })
  }

  function describe(path: string): Fields {
    const file = at(path)
    return { kind: file ? 'file' : 'dir', size: file?.bytes.length ?? 0, mtimeMs: file?.mtimeMs ?? 0, isLink: false }
  }

  function change({ path, ifVersion }: At, outcome: string, apply: () => unknown): Fields {
    if (!at(path) && hasFolder(path)) return isFolder(path)
    const lands = ifVersion === undefined || ifVersion === (at(path)?.version ?? 0)
    if (lands) apply()
    return { value: ifVersion === undefined ? undefined : { [outcome]: lands, version: at(path)?.version ?? 0 } }
  }

  function copy({ from, to }: Move, removes: boolean): Fields {
    const file = at(from)
    if (!file) return notAFile(from)
    return change({ path: to }, '', () => {
      if (removes) files.delete(normal(from))
      write(to, file.bytes)
    })
  }

  for (const [path, content] of Object.entries(initial)) write(path, content)

  const answers: Answers = {
    'fs.read'({ path, as, offset = 0, length = Infinity }: At & { as: string; offset?: number; length?: number }) {
      const bytes = at(path)?.bytes.subarray(offset, offset + length)
      if (!bytes) return notAFile(path)
      return { value: as === 'bytes' ? { base64: bytes.toBase64() } : new TextDecoder().decode(bytes) }
    },
    'fs.write': (e: At & { text: string; base64?: string }) =>
      change(e, 'isSet', () => write(e.path, e.base64 === undefined ? e.text : Uint8Array.fromBase64(e.base64))),
    'fs.remove': (e: At) => change(e, 'isDeleted', () => files.delete(normal(e.path))),
    'fs.copy': (e: Move) => copy(e, false),
    'fs.rename': (e: Move) => copy(e, true),
    'fs.exists': ({ path }: At) => ({ value: at(path) !== undefined || hasFolder(path) }),
    'fs.stat'({ path, resolve }: At & { resolve?: boolean }) {
      const file = at(path)
      if (!file && !hasFolder(path)) return missing(path)
      return {
        value: { ...describe(path), ...(file && { version: file.version }), ...(resolve && { realPath: path }) },
      }
    },
    'fs.list'({ path }: At) {
      if (!hasFolder(path)) return at(path) ? { deny: `ENOTDIR: not a directory, '${path}'` } : missing(path)
      const prefix = prefixOf(path)
      const names = new Set(under(path).map(file => file.slice(prefix.length).split('/')[0]))
      return { value: [...names].sort().map(name => ({ name, ...describe(prefix + name) })) }
    },
  }

  function read(path: string): string | undefined {
    const file = at(path)
    return file && new TextDecoder().decode(file.bytes)
  }

  function all(): Record<string, string | undefined> {
    const prefix = prefixOf(cwd)
    const short = (path: string): string => (path.startsWith(prefix) ? path.slice(prefix.length) : path)
    return Object.fromEntries([...files.keys()].sort().map(path => [short(path), read(path)]))
  }

  return { answers, read, write, files: all }
}
