import type { On } from 'claude-code'
import { type Engine, expect, test, tier } from 'claude-code/testing'

tier('builtin')

const scroll = { offset: 0, bodyRows: 18 }
const props = { title: 'Changes', isFocused: true, bodyColumns: 60, placement: 'dock', scroll, view: {} } as const
const pane = { plugin: 'diff', surface: 'terminal', component: 'Pane', requestId: 'diff', props } as const
const copy = {
  vcs: 'git',
  root: '/w',
  mainRoot: null,
  revision: 'a',
  branch: 'main',
  defaultBranch: null,
  remote: null,
}

function changed(path: string) {
  const patch = `@@ -1 +1 @@\n-old\r\n+${path}\r\n`
  return { path, added: 1, removed: 1, renamedFrom: null, isBinary: false, isUntracked: false, patch }
}

/** A working copy whose changed files are `paths`, as they stand when asked; none if undefined. */
function repository(on: On, paths: string[] | undefined, isPlaced = true) {
  on('session.cwd', () => ({ value: '/w' }))
  on('vcs.detect', () => (paths ? copy : null))
  on('vcs.diff', (_, e) => ({ base: 'a', files: (e.paths ?? paths ?? []).map(changed) }))
  on('ui.open', () => ({ value: isPlaced ? { isPlaced } : { isPlaced, reason: 'no surface' } }))
}

const diff = ($: Engine) => $.command.run({ command: 'diff', args: '' } as never)

test('lists the files and shows the picked one', async ($, on) => {
  repository(on, ['a.ts', 'b.ts'])
  await diff($)
  const ui = await $.ui.mount(pane)
  expect((await ui.find({ type: 'Text' }))?.text).toBe('2 files changed on main')
  expect((await ui.find({ type: 'Code' }))?.text).toContain('+a.ts\n')

  await ui.press({ key: 'file-1' })
  expect((await ui.find({ type: 'Code' }))?.text).toContain('+b.ts')
  await ui.press({ key: 'next' })
  expect((await ui.find({ type: 'Code' }))?.text).toContain('+a.ts')
})

test('an open pane follows each turn', async ($, on) => {
  const paths = ['a.ts']
  repository(on, paths)
  on('turn.complete', (_, e) => ({ text: e.answer }))
  on('ui.panes', () => ({ value: [{ id: 'diff', title: '', isShown: true, isFocused: false, isPlaced: true }] }))
  await diff($)
  const ui = await $.ui.mount(pane)

  paths.pop()
  await $.turn.complete({ reason: 'answer', answer: '', durationMs: 1, isAborted: false, turnId: 't' })
  expect((await ui.find({ type: 'Text' }))?.text).toBe('No uncommitted changes.')
})

test('with no screen it answers in text', async ($, on) => {
  repository(on, ['a.ts'], false)
  expect((await diff($)).text).toBe('a.ts +1 -1')
})

test('says when there is no working copy', async ($, on) => {
  repository(on, undefined)
  expect((await diff($)).text).toContain('not under version control')
})
