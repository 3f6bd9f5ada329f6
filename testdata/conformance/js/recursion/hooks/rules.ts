// No route has a call in tail position, which would use no stack.
const routes: Record<string, () => unknown> = {
  'a function': function again(): unknown { return [again()] },
  'a callback': function again(): unknown { return [[1].map(() => [again()])] },
  'a getter': () => [{ get self(): unknown { return [this.self] } }.self],
  'a constructor': () => { class Nest { inner: Nest; constructor() { this.inner = new Nest() } } return [new Nest()] },
  'a field': () => { class Nest { inner: Nest = new Nest() } return [new Nest()] },
  'a generator': () => { function* again(): Generator { for (const item of again()) yield item } return [...again()] },
  'yield*': () => { function* again(): Generator { yield* [...again()] } return [...again()] },
  toJSON: () => { const value = { toJSON: (): unknown => [JSON.stringify({ value })] }; return [JSON.stringify(value)] },
  'a proxy': () => { const proxy: any = new Proxy({}, { get: (_, key) => [proxy[key]] }); return proxy.key },
  'an async function': () => { const again = async (): Promise<unknown> => [await again()]; return again() },
}

/** Calls `body` from some frames deeper, so that each kind of call in turn is the one too many. */
const deeper = (frames: number, body: () => unknown): unknown => (frames ? [deeper(frames - 1, body)] : [body()])[0]

export const rules = Object.fromEntries(
  Object.entries(routes).map(([name, route]) => [
    `endless recursion through ${name} can be caught`,
    {
      run: async () => {
        const seen = new Set<string>()
        for (let frames = 0; frames < 5; frames++) {
          let wasClosed = false
          try {
            try { await deeper(frames, route) } finally { wasClosed = true }
          } catch (error) {
            seen.add(`${error instanceof RangeError} ${(error as Error).message} ${wasClosed}`)
          }
        }
        return [...seen, deeper(100, () => 'and calls go on')]
      },
      gives: ['true Maximum call stack size exceeded. true', 'and calls go on'],
    },
  ]),
)
