import { expect, test, tier } from 'claude-code/testing'

tier('prepend')
const ask = async ($, command = 'seen') => (await $.command.run({ command, args: '' })).text
const traced = async $ => {
  await $.tool.call({ tool: 'Read', file_path: '/a' }).catch(() => {})
  return ask($)
}
const low = register => ({ plugins: [{ name: 'low', register }] })

test('a skipped hook is rejected if what ran in its place is', low(on => { on('tool.call', () => { throw new Error('x') }) }), async $ => {
  expect(await traced($)).toBe('1 low rejected, 2 engine rejected')
})

test('a plugin that names only another tool is no link', low(on => { on('tool.call', { tool: 'Bash' }, ($, e, next) => next(e)) }), async ($, on) => {
  on('tool.call', () => ({ result: 'r' }))
  expect(await traced($)).toBe('1 test returned')
})

test('nor is one whose list lacks the tool', low(on => { on('tool.call', { tool: ['Bash', 'Edit'] }, ($, e, next) => next(e)) }), async ($, on) => {
  on('tool.call', () => ({ result: 'r' }))
  expect(await traced($)).toBe('1 test returned')
})

test('one whose pattern misses it is a link', low(on => { on('tool.call', { tool: /^B/ }, ($, e, next) => next(e)) }), async ($, on) => {
  on('tool.call', () => ({ result: 'r' }))
  expect(await traced($)).toBe('1 low returned, 2 test returned')
})

test('one that misses on another field is a link', low(on => { on('tool.call', { tool: 'Read', file_path: '/b' }, ($, e, next) => next(e)) }), async ($, on) => {
  on('tool.call', () => ({ result: 'r' }))
  expect(await traced($)).toBe('1 low returned, 2 test returned')
})

test("the test's hooks are no link in a plugin's row of the band", async ($, on) => {
  on('ui.render', () => ({ type: 'Text', children: ['x'] }))
  await $.ui.mount({ plugin: 'watcher', surface: 'terminal', component: 'AbovePrompt', props: { hasSurvey: false, isWorking: false, maxRows: 5, bodyColumns: 80 } })
  expect(await ask($)).toBe('1 engine returned')
})

test("the test's answer is the engine's once tool.check is hooked", low(on => { on('tool.check', ($, e, next) => next(e)) }), async ($, on) => {
  on('tool.call', () => ({ result: 'r' }))
  expect(await traced($)).toBe('1 engine returned')
})

test('the engine follows a test hook that passes the call on', async ($, on) => {
  on('tool.call', ($, e, next) => next(e))
  expect(await traced($)).toBe('1 test rejected, 2 engine rejected')
})

test("the test's hooks come as a built-in", async ($, on) => {
  on('session.id', () => ({ value: 's' }))
  expect(await ask($)).toBe('test@builtin')
})

test('a call on an absent noun names it', async $ => {
  expect(await ask($, 'absent')).toBe("true undefined is not an object (evaluating '$.weather.today')")
})

const methods = { quiet(on) { on('session.id', () => ({ value: 's' })) } }
test('fails: an inline register is a method of another name', low(methods.quiet), async $ => {
  await ask($)
})
