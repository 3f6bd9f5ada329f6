import { expect, test } from 'claude-code/testing'
import type { Plugin } from 'claude-code/testing'

const counter: Plugin = {
  name: 'counter',
  register(on) {
    function* digits() { yield* [1, 2] }
    on('attribution.text', () => ({ text: [...digits()].join() }))
  },
}

test('an inline plugin delegates in a plain generator', { plugins: [counter] }, async $ => {
  expect(await $.attribution.text({ kind: 'commit', text: '' })).toEqual({ text: '1,2' })
})
