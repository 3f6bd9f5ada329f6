import type { On } from 'claude-code'
import { type Engine, expect, test } from 'claude-code/testing'

const props = {
  hasSurvey: false,
  isCollapsed: false,
  isWorking: false,
  maxRows: 4,
  bodyColumns: 80,
  scroll: { offset: 0, bodyRows: 4 },
  view: {},
}

/** The band after turns that ended at these token counts. */
async function bandAfter($: Engine, on: On, counts: (number | undefined)[], agentId?: string) {
  let tokens: number | undefined
  on('turn.complete', (_, e) => ({ text: e.answer }))
  on('session.usage', () => ({ value: { startedAt: 0, rateLimits: [], context: { tokens, window: 200_000 } } }))
  const ui = await $.ui.mount({ plugin: 'token-weather', surface: 'terminal', component: 'AbovePrompt', props })
  for (tokens of counts) {
    await $.turn.complete({ reason: 'answer', answer: '', durationMs: 1, isAborted: false, turnId: 't', agentId })
  }
  return (await ui.find({ type: 'Box' }))?.text
}

for (const [name, counts, expected] of [
  ['one reading has no outlook', [20_000], /^☀ Clear▁10% of context20k \/ 200k$/],
  ['the pace says when it will be full', [40_000, 80_000, 120_000], /☂ Showers▂▄▅60%.*full in 2 turns/],
  ['a storm comes at three quarters', [100_000, 190_000], /↯ Storm.*full next turn/],
  ['no growth is steady', [60_000, 60_000], /☁ Cloudy.*steady/],
  ['a compaction clears the sky', [180_000, 30_000], /☀ Clear.*clearing/],
  ['the pace is counted from the compaction', [180_000, 20_000, 40_000], /full in 8 turns/],
  ['twelve readings are kept', [199_000, ...Array(12).fill(1000)], /Clear▁{12}1%/],
] as const) {
  test(name, async ($, on) => {
    expect(await bandAfter($, on, [...counts])).toMatch(expected)
  })
}

test('nothing is drawn before the use is known', async ($, on) => {
  expect(await bandAfter($, on, [undefined])).toBeUndefined()
})

test("a subagent's turn is no reading", async ($, on) => {
  expect(await bandAfter($, on, [50_000], 'agent-1')).toBeUndefined()
})
