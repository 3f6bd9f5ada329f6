import { expect, mock, test } from 'claude-code/testing'

const reads = on => {
  const keys = []
  on('store.get', ($, e) => (keys.push(e.key), { value: 1 }))
  return keys
}
const load = async $ => (await $.command.run({ command: 'load', args: '' })).text

test('its first call has been heard when the command answers', async ($, on) => {
  const keys = reads(on)
  await load($)
  expect(keys[0]).toBe('part0')
})

test('a second command finds it still at work', async ($, on) => {
  reads(on)
  expect([await load($), await load($)]).toEqual(['started', 'busy'])
})

test('fails: it is not over when the command answers', async ($, on) => {
  const keys = reads(on)
  await load($)
  expect(keys).toHaveLength(12)
})

test('settling lets it finish', async ($, on) => {
  const keys = reads(on)
  const clock = mock.clock(on)
  await load($)
  await clock.settle()
  expect(keys).toHaveLength(12)
})
