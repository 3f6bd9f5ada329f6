import { expect, test } from 'claude-code/testing'

function step($, on, input) {
  on('turn.step', async function* (_, e) {
    return { turnId: e.turnId, index: e.index, answer: `${e.model} ${e.effort}`, toolUses: [], stopReason: 'end_turn', usage: null }
  })
  return $.turn.step({ index: 0, model: 'big', messageCount: 1, ...input }).next()
}

for (const [effort, change, sent] of [
  ['low', { effort: 'xhigh' }, 'big xhigh'],
  ['low', { effort: 'auto', model: 'small' }, 'big low'],
  ['low', { effort: null }, 'big low'],
  [3, { effort: 4 }, 'big 3'],
  [3, { model: 'small' }, 'small 3'],
]) {
  const turnId = JSON.stringify(change)
  test(`the effort ${effort} with ${turnId} is sent as ${sent}`, async ($, on) => {
    expect((await step($, on, { turnId, effort })).value.answer).toBe(sent)
  })
}

test("the keys of a hook's stream and of a test's", async ($, on) => {
  const last = await step($, on, { turnId: 'keys' })
  expect(last.value.answer).toBe('next,return,throw,result; done,value')
  expect(Object.keys(last)).toEqual(['value', 'done'])
})
