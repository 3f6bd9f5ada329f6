import { expect, test } from 'claude-code/testing'
import { BASH, other, TURN } from './support'

test(
  "the test's tool.call hook is the last link of the trace",
  other(on => {
    on('tool.call', async ($, e, next) => {
      await next(e)
      return { result: next.trace.map(link => link.plugin) }
    })
  }),
  async ($, on) => {
    on('tool.call', () => ({ result: 'ran' }))
    expect(await $.tool.call(BASH)).toEqual({ result: ['test'] })
  },
)

test(
  "next.to core runs the stages and skips the test's tool.call hook",
  other(on => {
    on('tool.call', ($, e, next) => next.to(e, 'core'))
  }, 'prepend'),
  async ($, on) => {
    let checks = 0
    on('tool.check', () => (checks++, { decision: 'allow' }))
    on('tool.call', () => ({ result: 'ran' }))
    await expect($.tool.call(BASH)).rejects.toThrow('no implementation for tool.call')
    expect(checks).toBe(1)
  },
)

test('an argument named as a field of the call moves under $shadowed', async ($, on) => {
  on('classic.PreToolUse', () => ({ updatedInput: { tool: 'hammer', size: 1 } }))
  on('tool.call', (_, e) => ({ result: e }))
  expect((await $.tool.call(BASH)).result).toEqual({
    tool: 'Bash',
    tool_use_id: 'toolu_1',
    size: 1,
    $shadowed: { tool: 'hammer' },
  })
})

test('PreToolUse sees no consent, and its other fields go unchecked', async ($, on) => {
  on('classic.PreToolUse', (_, e) => ({
    deny: Object.keys(e).sort().join(),
    additionalContext: 'one',
    updatedInput: 7,
  }))
  expect((await $.tool.call({ ...BASH, consent: 'yes' })).text).toBe('command,tool,tool_use_id')
})

test('a refusal with no reason gets one', async ($, on) => {
  on('classic.PreToolUse', (_, e) => (e.command === 'ls' ? { deny: '' } : {}))
  on('tool.check', () => ({ decision: 'ask' }))
  on('classic.PermissionRequest', () => ({ decision: { behavior: 'deny' } }))
  expect((await $.tool.call(BASH)).text).toBe('Hook PreToolUse:Bash denied this tool')
  expect((await $.tool.call({ ...BASH, command: 'pwd' })).text).toBe('Permission denied by hook')
})

test(
  'an ask names the plugin that made it, and no other verdict does',
  other(on => {
    on('tool.check', ($, e) => ({ decision: e.input.decision, plugin: 'someone' }))
  }),
  async $ => {
    const verdict = decision => $.tool.check({ tool: 'Bash', input: { decision } })
    expect(await verdict('ask')).toEqual({ decision: 'ask', plugin: 'other' })
    expect(await verdict('deny')).toEqual({ decision: 'deny' })
  },
)

test(
  "a plugin's own call does not learn isReadOnly",
  other(on => {
    on('turn.start', async $ => ({ turnId: 't1', ran: await $.tool.call({ tool: 'Read' }) }))
  }),
  async ($, on) => {
    on('tool.call', () => ({ result: 'ran', isReadOnly: true }))
    expect((await $.turn.start(TURN)).ran).toEqual({ result: 'ran' })
  },
)

test(
  'a context entry attached twice must be kept twice',
  other(on => {
    on('tool.call', async ($, e, next) => ({ ...(await next(e)), context: ['note'] }))
  }),
  async ($, on) => {
    on('tool.call', () => ({ result: 'ran', context: ['note', 'note'] }))
    expect((await $.tool.call(BASH)).context).toEqual(['note', 'note'])
  },
)
