// Random patterns on random texts, from a fixed seed.
const below = count => pick(...Array(count).keys())
const some = (most, make) => Array.from({ length: 1 + below(most) }, make).join('')

const letters = ['a', 'a', 'b', 'B', 'k', 'é', 'É', 'ß', '1', '_', '-', ' ', '\n', '😀', '😁', '🤖', '…', '\ufffd', '\ud83d', '\ude00']
const members = [
  'a', 'b', 'A-Z', 'a-z', '0-9', '\\d', '\\w', '\\s', '\\S', '\\W', '\\-', 'é', '😀', '\\n', '\\x00-\\x7f', '\\u0080-\\uffff',
  '\\uD800-\\uDBFF', '\\uDC00-\\uDFFF', '\\ud83d', '\\ude00-\\ude00', '\\ud83e-\\ue000', '\\ufffd',
]
const atoms = ['a', 'b', 'ab', 'B', 'é', '.', '\\w', '\\W', '\\d', '\\s', '\\S', '😀', '😁', 'a😀', '🤖', '\\ud83d', '\\ude00', '\\ud83d\\ude01', '[^]']
const repeats = ['', '', '', '', '*', '+', '?', '*?', '+?', '{2}', '{1,2}']

function term(depth) {
  const kind = below(depth > 0 ? 12 : 9)
  if (kind < 4) return pick(...atoms) + pick(...repeats)
  if (kind < 7) return `[${pick('', '', '^')}${some(2, () => pick(...members))}]${pick(...repeats)}`
  if (kind < 9) return pick('^', '$', '\\b', '\\B', '|', '|', '|')
  const inner = some(3, () => term(depth - 1))
  if (kind < 11) return `${pick('(', '(', '(?:')}${inner})${pick(...repeats)}`
  return `${pick('(?=', '(?!', '(?<=', '(?<!')}${inner})`
}

const matches = (source, flags, texts) =>
  texts.map(text => Array.from(text.matchAll(new RegExp(source, `g${flags}`)), match => [match.index, ...match]))

times(1500, () => {
  const source = some(3, () => term(2)) + (below(12) === 0 ? '(.)\\1' : '')
  const texts = [some(6, () => pick(...letters)), some(9, () => pick(...letters))]
  ask(matches, source, pick('', '', '', 'i', 'm', 's', 'u', 'iu', 'y'), texts)
})
