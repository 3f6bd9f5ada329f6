import { expect, test } from 'claude-code/testing'

// A letter in both cases, a digit, a space, a line end, an underscore, and the two letters that fold to ASCII.
const SAMPLE = 'aA1 \n_\u017f\u212a'
const kept = (source: string, flags: string) => SAMPLE.match(new RegExp(source, `g${flags}`))?.join('') ?? ''

for (const [source, flags, want] of [
  ['\\S', 'i', 'aA1_\u017f\u212a'],
  ['\\D', 'i', 'aA \n_\u017f\u212a'],
  ['\\W', 'i', ' \n\u017f\u212a'],
  ['\\W', 'iu', ' \n'],
  ['.', 'i', 'aA1 _\u017f\u212a'],
  ['.', 'is', SAMPLE],
  ['(?s:.)', 'i', SAMPLE],
  ['[^\\S\\n]', 'i', ' '],
  ['[\\W_]', 'i', ' \n_\u017f\u212a'],
  ['[\\W_]', 'iu', ' \n_'],
  ['[^\\W\\d]', 'i', 'aA_'],
  ['[\\s@-\\[]', 'i', 'aA \n'],
  ['A\\S{2}', 'i', 'aA1'],
]) {
  test(`${source} with ${flags}`, () => expect(kept(source, flags)).toBe(want))
}

test('hundreds of patterns with the i flag are made in time', () => {
  const rules = Array.from({ length: 400 }, (_, n) => new RegExp(`^\\S*tool${n}[^\\S\\n]+\\D.*\\W$`, 'i'))
  expect(rules.filter(rule => rule.test('/bin/TOOL7 run!'))).toHaveLength(1)
})

test('a literal with the i flag keeps its text and all its uses', () => {
  const rule = /(?<verb>rm)\s+.*\/é/gi
  expect([rule.flags, rule.ignoreCase, rule.global]).toEqual(['gi', true, true])
  expect(String(/a\/.b/i)).toBe('/a\\/.b/i')
  expect('x RM a/É'.search(rule)).toBe(2)
  expect([...'RM a/É'.matchAll(rule)].map(found => found.groups?.verb)).toEqual(['RM'])
  expect('RM a/É!'.replaceAll(rule, '$<verb>')).toBe('RM!')
  expect('aXbxc'.split(/x/i)).toEqual(['a', 'b', 'c'])
  expect(new RegExp(/a.c/i, 'y').test('ABC')).toBe(false)
  expect(structuredClone(/a.c/i).test('ABC')).toBe(true)
  expect(/a.c/i).toEqual(new RegExp('a.c', 'i'))
  expect('ABC').toMatch(/a.c/i)
})
