type Log = (entry: unknown) => void

/** Runs `body` beside a count of promise jobs, and gives what it logged with the job that logged it. */
const jobs = (body: (log: Log) => Promise<unknown>) => async () => {
  const entries: string[] = []
  let job = 0
  let isOver = false
  const log: Log = entry => entries.push(`${job}:${typeof entry === 'string' ? entry : JSON.stringify(entry)}`)
  void (async () => {
    for (; !isOver && job < 200; job++) await 0
  })()
  await body(log).then(
    () => log('end'),
    error => log(`threw ${error?.name ?? error}`),
  )
  isOver = true
  return entries.join(' ')
}

async function* two(log: Log) {
  try {
    log(`sent ${yield 1}`)
    yield Promise.resolve(2)
    return 3
  } finally {
    await 0
    log('closed')
  }
}

const bare = (next: () => unknown) => ({ [Symbol.asyncIterator]: () => ({ next }) }) as AsyncIterable<unknown>

export const rules: Record<string, { run: () => unknown; gives: unknown }> = {
  'for await reads to the end': {
    run: jobs(async log => {
      for await (const item of two(log)) log(item)
    }),
    gives: "2:1 2:sent undefined 4:2 6:closed 8:end",
  },
  'break closes the generator': {
    run: jobs(async log => {
      for await (const item of two(log)) if (item) break
    }),
    gives: "4:closed 6:end",
  },
  'calls made at once are queued': {
    run: jobs(log => {
      const items = two(log)
      return Promise.all([items.next(), items.next('a'), items.next(), items.next(), items.return(7)].map(p => p.then(log)))
    }),
    gives: "1:sent a 2:{\"value\":1,\"done\":false} 3:{\"value\":2,\"done\":false} 4:closed 5:{\"value\":3,\"done\":true} 5:{\"done\":true} 6:{\"value\":7,\"done\":true} 8:end",
  },
  'return and throw before the start': {
    run: jobs(async log => {
      log(await two(log).return(Promise.resolve(5)))
      await two(log).throw('early').catch(log)
      await two(log).return(Promise.reject('refused')).catch(log)
    }),
    gives: "2:{\"value\":5,\"done\":true} 3:early 6:refused 8:end",
  },
  'a bare return does not await, and a returned value does': {
    run: jobs(async log => {
      log(await (async function* () { return })().next())
      log(await (async function* () { return undefined })().next())
      log(await (async function* () { try { return Promise.reject('no') } catch (error) { return `caught ${error}` } })().next())
    }),
    gives: "1:{\"done\":true} 2:{\"done\":true} 5:{\"value\":\"caught no\",\"done\":true} 6:end",
  },
  'a yielded rejection throws at the yield': {
    run: jobs(async log => {
      const items = (async function* () { try { yield Promise.reject('no') } catch (error) { yield `caught ${error}` } })()
      log(await items.next())
    }),
    gives: "3:{\"value\":\"caught no\",\"done\":false} 4:end",
  },
  'finally may yield after return': {
    run: jobs(async log => {
      const items = (async function* () { try { yield 1 } finally { yield 'last' } })()
      for (const step of [() => items.next(), () => items.return(9), () => items.next(), () => items.next()]) log(await step())
    }),
    gives: "2:{\"value\":1,\"done\":false} 5:{\"value\":\"last\",\"done\":false} 6:{\"value\":9,\"done\":true} 7:{\"done\":true} 8:end",
  },
  'yield* passes items and gives the result': {
    run: jobs(async log => {
      for await (const item of (async function* () { log(yield* two(log)) })()) log(item)
    }),
    gives: "3:1 3:sent undefined 6:2 8:closed 9:3 11:end",
  },
  'yield* passes return on': {
    run: jobs(async log => {
      const items = (async function* () { try { return yield* two(log) } finally { log('outer') } })()
      log(await items.next())
      log(await items.return(4))
    }),
    gives: "3:{\"value\":1,\"done\":false} 6:closed 7:outer 8:{\"value\":4,\"done\":true} 9:end",
  },
  'yield* passes throw on': {
    run: jobs(async log => {
      const items = (async function* () { try { yield* two(log) } catch (error) { yield `caught ${error}` } })()
      log(await items.next())
      log(await items.throw('no'))
    }),
    gives: "3:{\"value\":1,\"done\":false} 4:closed 7:{\"value\":\"caught no\",\"done\":false} 8:end",
  },
  'yield* of a list': {
    run: jobs(async log => {
      for await (const item of (async function* () { yield* [1, Promise.resolve(2)] })()) log(item)
    }),
    gives: "3:1 6:2 10:end",
  },
  'yield* of an iterator with next alone': {
    run: jobs(async log => {
      const outer = async function* () { yield* bare(() => ({ value: 1, done: false })) }
      const [left, thrown] = [outer(), outer()]
      log(await left.next())
      log(await left.return(2))
      await thrown.next()
      await thrown.throw('no')
    }),
    gives: "2:{\"value\":1,\"done\":false} 5:{\"value\":2,\"done\":true} 9:threw TypeError",
  },
  'for await over a list': {
    run: jobs(async log => {
      for await (const item of [1, Promise.resolve(2), 3]) if (item === 2) break; else log(item)
    }),
    gives: "2:1 6:end",
  },
  'a loop that has thrown can be tried again': {
    run: jobs(async log => {
      for (const fails of [true, false]) {
        try {
          for await (const item of two(log)) if (fails) throw `at ${item}`
          log('read')
        } catch (error) {
          log(error)
        }
      }
    }),
    gives: "4:closed 5:at 1 7:sent undefined 11:closed 12:read 13:end",
  },
  'what is not iterable throws': {
    run: jobs(async log => {
      for await (const item of 5 as never) log(item)
    }),
    gives: "1:threw TypeError",
  },
  'a generator has its this and its arguments': {
    run: jobs(async log => {
      const holder = { n: 1, async *items(..._: number[]) { yield this.n + arguments.length } }
      log(await holder.items(0, 0).next())
    }),
    gives: "2:{\"value\":3,\"done\":false} 3:end",
  },
  'yield* in a plain generator is plain': {
    run: () => {
      function* inner(): Generator<unknown> {
        try { return yield 3 } finally { yield 'closing' }
      }
      function* outer() { yield* [1, 2]; yield* 'ab'; yield yield* inner() }
      class Tree { *[Symbol.iterator]() { yield* new Set([5]) } }
      const sent = outer()
      const left = inner()
      const leaving = (function* () { yield* left })()
      return [[...new Tree()], Array.from({ length: 8 }, () => sent.next('sent').value ?? null), leaving.next(), leaving.return(6), { done: leaving.next().done }]
    },
    gives: [[5],[1,2,"a","b",3,"closing","sent",null],{"value":3,"done":false},{"value":"closing","done":false},{"done":true}],
  },
  'plain and async generators delegate inside one another': {
    run: async () => {
      async function* outer() {
        const plain = function* () { yield* [1]; yield (async function* () { yield* [Promise.resolve(2)] })() }
        for (const item of plain()) yield* typeof item === 'number' ? [item] : item
      }
      const items: unknown[] = []
      for await (const item of outer()) items.push(item)
      return items
    },
    gives: [1,2],
  },
  'functions and generators can be recognized': {
    run: () => {
      const made = async function* () {}
      const tag = (value: unknown) => Object.prototype.toString.call(value)
      const items = made()
      const shared = Object.getPrototypeOf(made).prototype
      return [tag(two), tag(made), made.name, tag(items), Object.keys(items), shared.isPrototypeOf(items), made instanceof Function]
    },
    gives: ["[object AsyncGeneratorFunction]","[object AsyncGeneratorFunction]","made","[object AsyncGenerator]",[],true,true],
  },
}
