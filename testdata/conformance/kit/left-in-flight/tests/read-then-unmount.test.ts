import { expect, test } from 'claude-code/testing'
import { pane } from './support'

test('a read that is not awaited before an unmount rejects', async $ => {
  const ui = await pane($)
  const read = ui.drawn().catch(error => error.message)
  await ui.unmount()
  expect(await read).toContain('this drawing was unmounted')
})

test('an unmount need not be awaited', async $ => {
  void (await pane($)).unmount()
})
