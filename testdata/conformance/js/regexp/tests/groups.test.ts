import { expect, test } from 'claude-code/testing'

for (const source of ['(?i)x', '(?>x)', '(?#note)x', "(?'a'x)", '(?P<a>x)', '(?x:a b)']) {
  test(`${source} is no pattern`, () => expect(() => new RegExp(source)).toThrow(SyntaxError))
}

for (const source of ['(?i:X)', '(?-i:x)', '(?s-m:x)', '(?<!a)x', '(?=x)x', '[(?i)x]', '\\(?x']) {
  test(`${source} matches`, () => expect(new RegExp(source).test('x')).toBe(true))
}
