const range = (length: number) => Array.from({ length }, (_, i) => i)
const ends = (list: unknown[]) => [list.length, ...list.slice(0, 3), ...list.slice(-2)].map(String).join()

function thrown(attempt: () => unknown) {
  try {
    attempt()
    return 'nothing thrown'
  } catch (error) {
    return (error as Error).name
  }
}

export const rules: Record<string, { run: () => unknown; gives: unknown }> = {
  'a template that grows a string converts its parts as any other, and in order': {
    run: () => {
      const order: string[] = []
      const part = (name: string) => ({ toString: () => (order.push(name), name), valueOf: () => 'valueOf' })
      let text: unknown = part('b')
      text = `<${part('a')}-${text}-${(order.push('evaluated'), part('c'))}>`
      let symbol: unknown = Symbol()
      let number: unknown = 1
      number = `${number}${number}`
      return [text, order, thrown(() => (symbol = `${symbol}`)), number, ['x', 'y'].reduce((all, item) => `${item}${all}`, '')]
    },
    gives: ["<a-b-c>",["a","b","evaluated","c"],"TypeError","11","yx"],
  },
  'concat converts its arguments': {
    run: () => ['a'.concat(1 as never, null as never, [2, 3] as never, ''), ''.concat(), String.prototype.concat.call(4, 'é')],
    gives: ["a1null2,3","","4é"],
  },
  'shift, unshift and splice on a long array': {
    run: () => {
      const list: unknown[] = range(100)
      return [list.shift(), list.unshift('a', 'b'), list.splice(-1, 0, 'c'), list.splice(1, 1, 'd', 'e'), list.unshift(), ends(list)]
    },
    gives: [0,101,[],["b"],103,"103,a,d,e,c,99"],
  },
  'holes stay holes': {
    run: () => {
      const list: unknown[] = range(100)
      delete list[0]
      delete list[5]
      return [String(list.shift()), 4 in list, list.unshift(1, 2), 6 in list, 7 in list]
    },
    gives: ["undefined",false,101,false,true],
  },
  'a long array that cannot change throws, and is as it was': {
    run: () => {
      const [frozen, closed] = [Object.freeze(range(100)) as number[], Object.preventExtensions(range(100))]
      const attempts = [() => frozen.shift(), () => frozen.unshift(1), () => frozen.splice(1, 0, 1), () => closed.unshift(1)]
      return [attempts.map(thrown), ends(frozen), ends(closed)]
    },
    gives: [["TypeError","TypeError","TypeError","TypeError"],"100,0,1,2,98,99","100,0,1,2,98,99"],
  },
  'a hole that is made after a pop or a shift is one': {
    run: () =>
      (['pop', 'shift'] as const).map(method => {
        const list: unknown[] = [1, 2, 3]
        list[method]()
        list[3] = 9
        return [list.includes(undefined), 2 in list.toReversed(), 1 in list.toReversed(), 2 in list.splice(0, 3)]
      }),
    gives: [[true,true,true,false],[true,true,true,false]],
  },
  'splice adds nothing to an array that cannot grow': {
    run: () =>
      [Object.freeze([]), Object.preventExtensions(range(3)), Object.preventExtensions(range(100))].map(list => [
        thrown(() => (list as number[]).splice(0, 0, 7)),
        list.length,
        String(list[0]),
      ]),
    gives: [["TypeError",0,"undefined"],["TypeError",3,"0"],["TypeError",100,"0"]],
  },
  'a long new Array is all holes': {
    run: () => {
      const list = new Array(10_000)
      const before = [list.length, Object.keys(list).length, 9_999 in list]
      for (let i = list.length - 1; i >= 0; i--) list[i] = i
      return [before, ends(list), Array('7'), thrown(() => new Array(-1))]
    },
    gives: [[10000,0,false],"10000,0,1,2,9998,9999",["7"],"RangeError"],
  },
  'a text that is not ASCII can be sliced token by token': {
    run: () => {
      const text = `${'one 😀 two, '.repeat(400)}café${' three'.repeat(500)}`
      return [/^(\w+|\s+|.)/su, /^(\w+|\s+|.)/s].flatMap(token =>
        [(rest: string, n: number) => rest.slice(n), (rest: string) => rest.replace(token, '')].map(advance => {
          const tokens: string[] = []
          for (let rest = text; rest; rest = advance(rest, tokens.at(-1)!.length)) tokens.push(token.exec(rest)![0])
          return [tokens.length, tokens.join('') === text]
        }),
      )
    },
    gives: [[3802,true],[3802,true],[4202,true],[4202,true]],
  },
  'lookaheads search a long line': {
    run: () => {
      const text = `${'item '.repeat(1500)}\nrm -rf build`
      return [text.search(/(?=.*\brm\b)(?=.*-rf)/), /(?=.*item)(?=.*-rf)/.test(text), text.match(/(.*) -(\w+)/)?.slice(1)]
    },
    gives: [7501,false,["rm","rf"]],
  },
}
