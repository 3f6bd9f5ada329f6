import type { On } from 'claude-code'
import { type Engine, expect, test } from 'claude-code/testing'

const file = (name: string, size: number) => ({ name, kind: 'file' as const, size, mtimeMs: 0, isLink: false })
const dir = (name: string, isLink = false) => ({ ...file(name, 0), kind: 'dir' as const, isLink })
const disk: Record<string, ReturnType<typeof file | typeof dir>[]> = {
  '/w': [dir('build'), file('a.log', 5), file('b.log', 7), file('.c.log', 1), file('keep', 1)],
  '/w/build': [file('app.js', 1000), dir('maps'), dir('elsewhere', true)],
  '/w/build/maps': [file('app\u001b.map', 500)],
}
const entryAt = (path: string) => disk[path.replace(/\/[^/]*$/, '')]?.find(entry => path.endsWith(`/${entry.name}`))

function deferred<T>() {
  let resolve = (_: T) => {}
  const promise = new Promise<T>(settle => {
    resolve = settle
  })
  return { promise, resolve }
}

/** A project on a made-up disk. It gives the commands that ran. */
function project(on: On) {
  const ran: unknown[] = []
  on('session.cwd', () => ({ value: '/w' }))
  on('fs.exists', (_, e) => ({ value: entryAt(e.path) !== undefined }))
  on('fs.stat', (_, e) => ({ value: entryAt(e.path) ?? dir('') }))
  on('fs.list', (_, e) => ({ value: disk[e.path] ?? [] }))
  on('tool.call', { tool: 'Bash' }, (_, e) => {
    ran.push(e.command)
    return { result: { stdout: '', stderr: '', interrupted: false } }
  })
  return ran
}

/** Starts a command, and mounts the pane that holds it. */
async function hold($: Engine, on: On, command: string) {
  const opened = deferred<string>()
  const closed = deferred<unknown>()
  on('ui.open', async (_, e) => {
    opened.resolve(e.id)
    return { value: { isPlaced: true, value: await closed.promise } }
  })
  on('ui.close', (_, e) => {
    closed.resolve(e.value)
    return { value: undefined }
  })
  const call = $.tool.call({ tool: 'Bash', command })
  const scroll = { offset: 0, bodyRows: 12 }
  const props = { title: '', isFocused: true, bodyColumns: 60, placement: 'inline', scroll, view: {} } as const
  const requestId = await opened.promise
  const ui = await $.ui.mount({ plugin: 'blast-radius', surface: 'terminal', component: 'Pane', requestId, props })
  return { call, ui, text: (await ui.find({ type: 'Box' }))?.text, escape: () => closed.resolve(undefined) }
}

test('Cancel refuses the call', async ($, on) => {
  const ran = project(on)
  const { call, ui, text } = await hold($, on, 'rm -rf build')
  expect(text).toContain('This would delete 3 files, 1.5 kB')
  expect(text).toContain('app.js, elsewhere, maps/app�.map')

  await ui.press({ key: 'cancel' })
  expect((await call).deny).toContain('The user cancelled it')
  expect(ran).toEqual([])
})

test('Proceed lets it run, and not before', async ($, on) => {
  const ran = project(on)
  const { call, ui } = await hold($, on, 'rm -rf build')
  expect(ran).toEqual([])

  await ui.press({ key: 'proceed' })
  await call
  expect(ran).toEqual(['rm -rf build'])
})

test('closing the pane is a no', async ($, on) => {
  project(on)
  const held = await hold($, on, 'rm -rf *.log gone $MORE')
  expect(held.text).toContain('at least 2 files, 12 B')

  held.escape()
  expect((await held.call).deny).toContain('cancelled')
})

test('with no screen the call is refused', async ($, on) => {
  project(on)
  on('ui.open', () => ({ value: { isPlaced: false, reason: 'no surface' } }))
  expect((await $.tool.call({ tool: 'Bash', command: 'rm -rf build' })).deny).toContain('Nobody could be asked')
})

test('a failure of its own refuses the call', async ($, on) => {
  const ran = project(on)
  on('ui.open', () => ({ deny: 'not today' }))
  expect((await $.tool.call({ tool: 'Bash', command: 'rm -rf build' })).deny).toContain('could not tell')
  expect(ran).toEqual([])
})

test('other commands pass', async ($, on) => {
  const ran = project(on)
  await $.tool.call({ tool: 'Bash', command: 'rm keep' })
  expect(ran).toEqual(['rm keep'])
})
