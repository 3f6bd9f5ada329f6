const attempt = (body: () => unknown) => {
  try { return body() } catch (error) { return (error as Error).name }
}

export const rules: Record<string, { run: () => unknown; gives: unknown }> = {
  'a spread copies before the values after it are computed': {
    run: () => { const o = { n: 1 }; return [{ ...o, m: o.n++ }, { m: o.n++, ...o }, { ...o, m: o.n++, ...o }] },
    gives: [{ n: 1, m: 1 }, { m: 2, n: 3 }, { n: 4, m: 3 }],
  },
  'keys keep their first place, and indexes come first': {
    run: () => { const b = 0; return Object.keys({ z: 0, ...{ a: 1, 2: 1, z: 1 }, 1: 1, a: 2, b, é: 3 }) },
    gives: ['1', '2', 'z', 'a', 'b', 'é'],
  },
  'what is no object spreads too': {
    run: () => ({ ...(null as never), ...(undefined as never), ...(1 as never), ...('ab' as never), ...[, , 'c'] }),
    gives: { 0: 'a', 1: 'b', 2: 'c' },
  },
  'a getter is read once, in its turn': {
    run: () => {
      let reads = 0
      const source: Record<string, unknown> = { a: 1, get b() { delete source.c; return ++reads }, c: 3 }
      return [{ ...source, d: reads }, reads]
    },
    gives: [{ a: 1, b: 1, d: 1 }, 1],
  },
  'the copy of a frozen object is open, and lacks what was hidden or inherited': {
    run: () => {
      const symbol = Symbol()
      const source = Object.freeze(Object.create({ inherited: 1 }, { hidden: { value: 1 }, a: { value: 1, enumerable: true } }))
      const copy = { ...source, ...{ [symbol]: 2 } }
      copy.a++
      return [Object.getOwnPropertyNames(copy), copy.a, source.a, copy[symbol]]
    },
    gives: [['a'], 2, 1, 2],
  },
  '__proto__ is a key in a spread, and a prototype after it': {
    run: () => {
      const spread = { ...JSON.parse('{ "__proto__": { "a": 1 } }'), b: 1 }
      const after = { ...{ b: 1 }, __proto__: { a: 1 } } as { a?: number }
      return [Object.keys(spread), spread.a ?? null, Object.keys(after), after.a]
    },
    gives: [['__proto__', 'b'], null, ['b'], 1],
  },
  'functions and accessors stand beside a spread': {
    run: () => {
      const made = { get a() { return 1 }, own() { return super.toString() }, ...{ a: 2 }, f: () => {}, get g() { return 3 } }
      return [made.a, made.own(), made.f.name, made.g]
    },
    gives: [2, '[object Object]', 'f', 3],
  },
  'a literal waits in the middle': {
    run: async () => ({ a: await 1, ...(await { b: 2 }), c: await 3 }),
    gives: { a: 1, b: 2, c: 3 },
  },
  'a rest is no spread': {
    run: () => {
      let a: unknown, rest: unknown
      ;({ a, ...rest } = { ...{ a: 1 }, b: 2 })
      return [a, rest, (({ b, ...others }) => others)({ b: 1, c: 2 })]
    },
    gives: [1, { b: 2 }, { c: 2 }],
  },
  'a trap may keep its arguments': {
    run: () => {
      const calls: unknown[] = []
      const handler = {
        apply(this: unknown, _: unknown, __: unknown, args: unknown[]) { calls.push(args, this === handler) },
        construct(_: unknown, args: unknown[]) { calls.push(args); return {} },
      }
      const spy: any = new Proxy(function () {}, handler)
      spy(1, 2)
      new spy(3)
      Proxy.revocable(spy, handler).proxy(4)
      Math.max(5, 6, 7, 8)
      return calls
    },
    gives: [[1, 2], true, [3], [4], true],
  },
  'Proxy is the standard one': {
    run: () => [typeof Proxy, Proxy.name, Proxy.length, 'prototype' in Proxy, attempt(() => (Proxy as any)({}, {})), attempt(() => new (Proxy as any)(() => {}))],
    gives: ['function', 'Proxy', 2, false, 'TypeError', 'TypeError'],
  },
}
