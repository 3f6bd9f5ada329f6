// The kit's equality. It is not Jest's: see "expect" in docs/testing.md.

/** How much of the received value counts: `partial` ignores what the expected side leaves out. */
export type Mode = 'loose' | 'strict' | 'partial'

/** Hears of two values that were held equal although what tells them apart was never looked at. */
export type Blind = (kind: string) => void

type Fields = Record<string, unknown>

/** A pattern that stands for a value on the expected side. */
export class Asymmetric {
  constructor(
    private readonly describe: () => string,
    readonly test: (received: unknown) => boolean,
  ) {}

  get text(): string {
    return this.describe()
  }
}

export const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null

const OPAQUE = /^\[object (Error|URL|URLSearchParams|ArrayBuffer|Promise|Number|Boolean)\]$/

export function equal(received: unknown, expected: unknown, mode: Mode, blind?: Blind): boolean {
  return same(received, expected, { mode, blind, open: [] })
}

/** `open` holds the pairs being compared further up, which a cycle comes back to. */
type Comparison = { mode: Mode; blind: Blind | undefined; open: unknown[] }

// A function or a callback costs goja as much as ten steps of a loop, so what most tests compare makes none.
function same(a: unknown, b: unknown, how: Comparison): boolean {
  if (!isObject(b)) return Object.is(a, b)
  if (b instanceof Asymmetric) return b.test(a)
  if (a === b) return true
  if (!isObject(a)) return false
  const { open } = how
  for (let i = 0; i < open.length; i += 2) if (open[i] === a && open[i + 1] === b) return true
  if (how.mode === 'strict' && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false
  open.push(a, b)
  const result = sameObjects(a, b, how)
  open.length -= 2
  return result
}

function sameObjects(a: Fields, b: Fields, how: Comparison): boolean {
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false
    for (let i = 0; i < b.length; i++) if (!same(a[i], b[i], how)) return false
    return true
  }
  return a.constructor === Object && b.constructor === Object ? sameFields(a, b, how) : sameInstances(a, b, how)
}

function sameInstances(a: Fields, b: Fields, how: Comparison): boolean {
  if (a instanceof Date || b instanceof Date) {
    return a instanceof Date && b instanceof Date && Object.is(a.getTime(), b.getTime())
  }
  if (a instanceof RegExp || b instanceof RegExp) {
    return a instanceof RegExp && b instanceof RegExp && a.source === b.source && a.flags === b.flags
  }
  if (a instanceof Map || b instanceof Map) {
    if (!(a instanceof Map && b instanceof Map) || a.size !== b.size) return false
    return [...b].every(([key, value]) => a.has(key) && same(a.get(key), value, how))
  }
  if (a instanceof Set || b instanceof Set) {
    if (!(a instanceof Set && b instanceof Set) || a.size !== b.size) return false
    const members = [...a]
    return [...b].every(wanted => a.has(wanted) || members.some(member => same(member, wanted, how)))
  }
  const opaque = OPAQUE.exec(Object.prototype.toString.call(b))
  if (opaque) how.blind?.(opaque[1])
  return sameFields(a, b, how)
}

function sameFields(a: Fields, b: Fields, how: Comparison): boolean {
  const isPartial = how.mode === 'partial'
  const keys = keysOf(b, how.mode)
  if (!isPartial && keys.length !== keysOf(a, how.mode).length) return false
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i]
    if (!(isPartial ? key in a : Object.hasOwn(a, key)) || !same(a[key], b[key], how)) return false
  }
  return true
}

function keysOf(fields: Fields, mode: Mode): string[] {
  const keys = Object.keys(fields)
  if (mode !== 'loose') return keys
  let kept = 0
  for (let i = 0; i < keys.length; i++) if (fields[keys[i]] !== undefined) keys[kept++] = keys[i]
  keys.length = kept
  return keys
}
