import { test } from 'claude-code/testing'

for (const [what, value] of Object.entries({
  'a string': 'a',
  'a number': 2.5,
  'a boolean': false,
  'a list of strings': ['a'],
  undefined: undefined,
  null: null,
  NaN: Number.NaN,
  'a list of numbers': [1],
  'an object': {},
})) {
  test(`an option that is ${what}`, { options: { value } }, () => {})
}
