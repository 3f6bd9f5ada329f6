import { expect, test } from 'claude-code/testing'

const throwing = (value: unknown) => () => {
  throw value
}

const checks: Record<string, () => unknown> = {
  'a matcher taken off its expectation': () => {
    const { toBe } = expect(1)
    toBe(1)
  },
  'a set whose expected members all match one received': () => expect(new Set([{ a: 1 }, { a: 2 }])).toEqual(new Set([{ a: 1 }, { a: 1 }])),
  'a set with an expected member that matches none': () => expect(new Set([{ a: 1 }, { a: 1 }])).toEqual(new Set([{ a: 1 }, { a: 2 }])),
  'toMatchObject into the values of a map': () => expect(new Map([[1, { a: 1, b: 2 }]])).toMatchObject(new Map([[1, { a: 1 }]])),
  'toMatchObject of a map by its size': () => expect(new Map()).toMatchObject({ size: 0 }),
  'toMatchObject of a date by an empty object': () => expect(new Date(1)).toMatchObject({}),
  'toMatchObject of equal numbers': () => expect(1).toMatchObject(1),
  'toMatchObject of a function': () => expect(throwing).toMatchObject({ name: 'throwing' }),
  'toMatchObject by an error': () => expect({}).toMatchObject(new Error('x')),
  'arrayContaining under toMatchObject, with part of an element': () => expect({ l: [{ a: 1, b: 2 }] }).toMatchObject({ l: expect.arrayContaining([{ a: 1 }]) }),
  'objectContaining on an array': () => expect([1]).toEqual(expect.objectContaining({ length: 1 })),
  'toEqual with an inherited property': () => expect(Object.create({ a: 1 })).toEqual({ a: 1 }),
  'toStrictEqual with different undefined keys': () => expect({ a: undefined }).toStrictEqual({ b: undefined }),
  'toHaveProperty with an empty list, on null': () => expect(null).toHaveProperty([]),
  'toHaveLength undefined on undefined': () => expect(undefined).toHaveLength(undefined),
  'toStartWith a number': () => expect('1a').toStartWith(1),
  'toThrow reads a thrown number': () => expect(throwing(12)).toThrow('1'),
  'toThrow reads a thrown null': () => expect(throwing(null)).toThrow('null'),
  'toThrow reads a message that is a number': () => expect(throwing({ message: 12 })).toThrow('1'),
  'toThrow on an object with no message': () => expect(throwing({ a: 1 })).toThrow('object'),
  'toThrow with null for a description': () => expect(throwing(new Error('null'))).toThrow(null),
  'resolves.toThrow calls the resolved function': () => expect(Promise.resolve(throwing('x'))).resolves.toThrow('x'),
  'not twice': () => expect(1).not.not.toBe(1),
  'any with no class': () => expect(1).not.toEqual(expect.any(undefined)),
  'a pattern that holds undefined, under toEqual': () => expect({ a: undefined }).not.toEqual({ a: expect.anything() }),
  'stringMatching twice with one global pattern': () => expect(['a', 'a']).toEqual(Array(2).fill(expect.stringMatching(/a/g))),
  'toThrow twice with one global pattern': () => {
    const pattern = /a/g
    expect(throwing('a')).toThrow(pattern)
    expect(throwing('a')).toThrow(pattern)
  },
  'arrayContaining of nothing, on a number': () => expect(1).toEqual(expect.arrayContaining([])),
  'toContain in a string object': () => expect(new String('ab')).toContain('ab'),
  'a pattern compared with itself': () => {
    const pattern = expect.any(Number)
    expect(pattern).toEqual(pattern)
  },
  'toMatchObject with a pattern at the top': () => expect({ a: 1 }).toMatchObject(expect.objectContaining({ a: 1 })),
  'toMatchObject with a pattern at the top, on a string': () => expect('a').toMatchObject(expect.any(String)),
}

for (const [title, check] of Object.entries(checks)) test(title, check)
