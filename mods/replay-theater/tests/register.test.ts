import type { On } from 'claude-code'
import { type Engine, expect, test } from 'claude-code/testing'

const scroll = { offset: 0, bodyRows: 16 }
const props = { title: 'Replay', isFocused: true, bodyColumns: 60, placement: 'dock', scroll, view: {} } as const
const pane = { plugin: 'replay-theater', surface: 'terminal', component: 'Pane', requestId: 'replay', props } as const

function session($: Engine, on: On, isPlaced = true) {
  on('turn.complete', (_, e) => ({ text: e.answer }))
  on('ui.open', () => ({ value: isPlaced ? { isPlaced } : { isPlaced, reason: 'no surface' } }))
  on('tool.call', { tool: 'Write' }, (_, e) => ({
    result: { type: 'create', filePath: e.file_path, content: e.content, structuredPatch: [] },
  }))
  on('tool.call', { tool: 'Edit' }, (_, e) => {
    const structuredPatch = [{ oldStart: 3, newStart: 3, lines: [' a', `-${e.old_string}`, `+${e.new_string}`] }]
    return e.old_string ? { result: { filePath: e.file_path, structuredPatch } } : { deny: 'no match' }
  })
  return {
    write: (file_path: string, content: string) => $.tool.call({ tool: 'Write', file_path, content }),
    edit: (old_string: string) => $.tool.call({ tool: 'Edit', file_path: '/w/b.ts', old_string, new_string: 'new' }),
    end: () => $.turn.complete({ reason: 'answer', answer: '', durationMs: 1, isAborted: false, turnId: 't' }),
    replay: () => $.command.run({ command: 'replay', args: '' } as never),
  }
}

test('steps through the edits and stops at the ends', async ($, on) => {
  const { write, edit, end, replay } = session($, on)
  await write('/w/a.ts', 'one\r\ntwo\u0007\r\n')
  await edit('old')
  await end()
  await replay()

  const ui = await $.ui.mount(pane)
  await ui.press({ key: 'previous' })
  expect((await ui.find({ type: 'Box' }))?.text).toStartWith('Edit 1 of 2+2-0/w/a.ts')
  expect((await ui.find({ type: 'Code' }))?.props).toMatchObject({
    format: 'diff',
    source: '@@ -0,0 +1,2 @@\n+one\n+two�',
  })

  await ui.press({ key: 'next' })
  await ui.press({ key: 'next' })
  expect((await ui.find({ type: 'Code' }))?.text).toBe('@@ -3,2 +3,2 @@\n a\n-old\n+new')
})

test('a turn with edits replaces the reel, and one without keeps it', async ($, on) => {
  const { write, edit, end, replay } = session($, on, false)
  await write('/w/a.ts', 'one')
  await end()
  await edit('old')
  await end()
  await end()
  expect((await replay()).text).toBe('/w/b.ts\n@@ -3,2 +3,2 @@\n a\n-old\n+new')
})

test('a refused edit is not replayed', async ($, on) => {
  const { edit, end, replay } = session($, on)
  await edit('')
  await end()
  expect((await replay()).text).toBe('No edits to replay yet.')
})

test('a long file is cut to a diff that still parses', async ($, on) => {
  const { write, end } = session($, on)
  await write('/w/long.txt', 'line\n'.repeat(1000))
  await end()
  const ui = await $.ui.mount(pane)
  expect((await ui.find({ type: 'Code' }))?.props.format).toBe('diff')
  expect(await ui.find({ type: 'Text', text: '+1000' })).toBeDefined()
})
