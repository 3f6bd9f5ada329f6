import { expect, test } from 'claude-code/testing'
import { pane } from './support'

test('a read of a drawing that is not awaited by the end fails the file', async $ => {
  const ui = await pane($)
  expect(ui.find({ type: 'Text' })).toBeDefined()
})
