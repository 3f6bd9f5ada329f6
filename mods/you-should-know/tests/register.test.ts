import type { On } from 'claude-code'
import { type Engine, expect, mock, test, tier } from 'claude-code/testing'

tier('builtin')

const scroll = { offset: 0, bodyRows: 8 }
const props = { hasSurvey: false, isCollapsed: false, isWorking: false, maxRows: 8, bodyColumns: 80, scroll, view: {} }
const usage = { input_tokens: 1, output_tokens: 1, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 }

/** Ends a turn, which a model takes a second to read and answers with `text`. */
async function endTurn($: Engine, on: On, text: string | undefined) {
  const clock = mock.clock(on)
  const asked: unknown[] = []
  const toolUses = [{ tool_use_id: '1', tool: 'Bash', input: {}, text: '2 failed', isError: true as const }]
  on('turn.start', (_, e) => ({ turnId: e.turnId }))
  on('turn.complete', (_, e) => ({ text: e.answer }))
  on('session.messages', () => ({ value: [{ role: 'assistant', text: 'All green.', toolUses }] }))
  on('model.complete', async (_, e) => {
    asked.push(e)
    await clock.sleep(1000)
    return text === undefined ? { deny: 'no model' } : { value: { isAnswered: true, text, usage } }
  })
  const ui = await $.ui.mount({ plugin: 'you-should-know', surface: 'terminal', component: 'AbovePrompt', props })
  await $.turn.start({ text: 'fix it', turnId: 't1' })
  await $.turn.complete({ reason: 'answer', answer: 'All green.', durationMs: 1, isAborted: false, turnId: 't1' })
  return { ui, clock, asked, band: async () => (await ui.find({ type: 'Box' }))?.text }
}

test('notes show once read, until dismissed', { options: { model: 'sonnet' } }, async ($, on) => {
  const { ui, clock, asked, band } = await endTurn($, on, 'Notes:\n- Two tests still fail.')
  expect(await band()).toBeUndefined()

  await clock.advance(1000)
  expect(asked).toMatchObject([{ model: 'sonnet', prompt: 'assistant: All green.\nBash {} FAILED: 2 failed' }])
  expect(await band()).toEndWith('• Two tests still fail.')

  await ui.press({ key: 'dismiss' })
  expect(await band()).toBeUndefined()
})

test('notes on an earlier turn are dropped', async ($, on) => {
  const { clock, band } = await endTurn($, on, '- Too late.')
  await $.turn.start({ text: 'next', turnId: 't2' })
  await clock.advance(1000)
  expect(await band()).toBeUndefined()
})

for (const text of ['nothing', undefined]) {
  test(`the band stays empty when the model ${text ? 'finds nothing' : 'cannot be asked'}`, async ($, on) => {
    const { clock, asked, band } = await endTurn($, on, text)
    await clock.advance(1000)
    expect(asked).toHaveLength(1)
    expect(await band()).toBeUndefined()
  })
}
