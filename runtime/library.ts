// The module 'claude-code': atoms over $.state.

type Ref = { plugin: string; key: string; id?: string }
type Atom = { ref: Ref; initial: unknown; shape?: string }
type Derived = { sources: readonly Source[]; compute: (...values: unknown[]) => unknown }
type Source = Ref | Atom | Derived
type Stored = { value: unknown; version: number }
type Dollar = {
  state: {
    get(ref: Ref): Promise<Stored>
    set(ref: Ref, value: unknown, options: object): Promise<{ isSet: boolean }>
  }
}

/** A value, and the versions of all that it was made from. */
type Reading = { value: unknown; stamp: string }

const MOST_TRIES = 64

function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value) && !ArrayBuffer.isView(value)) {
    for (const member of Object.values(Object.freeze(value))) deepFreeze(member)
  }
  return value
}

const isAtom = (source: Source): source is Atom => 'ref' in source
const isDerived = (source: Source): source is Derived => 'compute' in source
const refOf = (target: Ref | Atom): Ref => (isAtom(target) ? target.ref : target)

/** What an atom reads of a stored value: its initial, unless that value is written and of its shape. */
function unwrap(target: Ref | Atom, stored: unknown): unknown {
  if (!isAtom(target)) return stored
  if (target.shape === undefined) return stored === undefined ? target.initial : stored
  const tagged = stored as { shape?: unknown; value?: unknown } | null | undefined
  return tagged?.shape === target.shape && tagged.value !== undefined ? tagged.value : target.initial
}

function wrap(target: Ref | Atom, value: unknown): unknown {
  return isAtom(target) && target.shape !== undefined ? { shape: target.shape, value } : value
}

export default function library() {
  const computed = new WeakMap<Derived, Reading>()

  async function reading($: Dollar, source: Source): Promise<Reading> {
    if (!isDerived(source)) {
      const { value, version } = await $.state.get(refOf(source))
      return { value: unwrap(source, value), stamp: String(version) }
    }
    const parts = await Promise.all(source.sources.map(part => reading($, part)))
    const stamp = parts.map(part => part.stamp).join()
    let known = computed.get(source)
    if (known?.stamp !== stamp) {
      known = { value: source.compute(...parts.map(part => part.value)), stamp }
      computed.set(source, known)
    }
    return known
  }

  return {
    atom(ref: Ref, initial: unknown, options?: { shape?: string }): Atom {
      return deepFreeze({ ref: { ...ref }, initial, ...(options?.shape !== undefined && { shape: options.shape }) })
    },

    derive(sources: readonly Source[], compute: Derived['compute']): Derived {
      return Object.freeze({ sources: Object.freeze([...sources]), compute })
    },

    memberOf(family: Ref | Atom, e: { requestId: string }): Ref | Atom {
      const ref = Object.freeze({ ...refOf(family), id: e.requestId })
      return isAtom(family) ? Object.freeze({ ...family, ref }) : ref
    },

    async read($: Dollar, source: Source): Promise<unknown> {
      return (await reading($, source)).value
    },

    async update($: Dollar, target: Ref | Atom, change: (value: unknown) => unknown, options?: { lasts?: string }) {
      const ref = refOf(target)
      for (let tries = 0; tries < MOST_TRIES; tries++) {
        const { value, version } = await $.state.get(ref)
        const changed = change(unwrap(target, value))
        const { isSet } = await $.state.set(ref, wrap(target, changed), { ifVersion: version, lasts: options?.lasts })
        if (isSet) return changed
      }
      throw new Error(`update: ${ref.plugin}'s ${ref.key} was written by others ${MOST_TRIES} times in a row`)
    },
  }
}
