import type { On } from 'claude-code'
import { type Engine, expect, test } from 'claude-code/testing'

function spinner($: Engine, on: On) {
  on('tool.call', () => ({ result: 'ok' }))
  on('turn.start', (_, e) => ({ turnId: e.turnId }))
  on('ui.render', { component: 'Spinner' }, (_, e) => ({ type: 'Text', children: [e.props.word + e.props.suffix] }))
  const props = { word: 'Working', message: null, suffix: '…', mode: 'tool-use' } as const
  return $.ui.mount({ plugin: 'tool-counter', surface: 'terminal', component: 'Spinner', props })
}

test('the suffix follows the calls', async ($, on) => {
  const ui = await spinner($, on)
  expect((await ui.find({ type: 'Text' }))?.text).toBe('Working…')

  await $.tool.call({ tool: 'Bash', command: 'ls' })
  expect((await ui.find({ type: 'Text' }))?.text).toBe('Working… · 1 tool call')

  await Promise.all(['a', 'b'].map(file_path => $.tool.call({ tool: 'Read', file_path })))
  expect((await ui.find({ type: 'Text' }))?.text).toBe('Working… · 3 tool calls')
})

test("a new turn starts the count over, and a subagent's does not", async ($, on) => {
  const ui = await spinner($, on)
  await $.tool.call({ tool: 'Bash', command: 'ls' })

  await $.turn.start({ text: 'look', turnId: 't1', agentId: 'a1' })
  expect((await ui.find({ type: 'Text' }))?.text).toEndWith('1 tool call')

  await $.turn.start({ text: 'again', turnId: 't2' })
  expect((await ui.find({ type: 'Text' }))?.text).toBe('Working…')
})
