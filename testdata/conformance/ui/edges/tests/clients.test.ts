import { expect, test } from 'claude-code/testing'

import { mount } from './kit'

const client = ($, view) => mount($, 'client', { props: { title: 'client', view } })
const shown = async ui => (await ui.find({ in: 'view' })).text

test('a module is found beside the file that names it', async $ => {
  const ui = await mount($, 'far')
  expect([(await ui.drawn()).props.module, await shown(ui)]).toEqual(['hooks/far/view.tsx', 'far'])
})

test('three renders in a row may set state, and a fourth may not', async $ => {
  expect(await shown(await client($, { mode: 'counts', until: 3 }))).toBe('3')
  await expect(shown(await client($, { mode: 'counts', until: 4 }))).rejects.toThrow('3 renders')
})

test('posts and their answers go on until one side stops', async $ => {
  expect(await shown(await client($, { mode: 'echoes' }))).toBe('5')
})

test('a timer ticks once a frame at most', async $ => {
  const ui = await client($, { mode: 'hurries' })
  await ui.advance(100)
  expect(await shown(ui)).toBe('6')
})

test('a key does not wait for the promise of its listener', async $ => {
  expect(await (await client($, { mode: 'hangs' })).key({ key: 'a' })).toBeUndefined()
})

test('a handler that throws is a fault, and its press resolves', async $ => {
  const ui = await client($, { mode: 'throws' })
  expect(await ui.press({ key: 'go' })).toEqual({ element: 'go' })
  await expect(shown(ui)).rejects.toThrow('ouch')
})

test('a module has no setTimeout', async $ => {
  expect(await shown(await client($, { mode: 'timers' }))).toBe('undefined')
})

test('a module cannot draw a Progress', async $ => {
  await expect(client($, { mode: 'bar' })).rejects.toThrow('Progress')
})
