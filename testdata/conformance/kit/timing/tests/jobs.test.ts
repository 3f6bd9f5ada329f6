import { expect, test } from 'claude-code/testing'
import { wait, world } from './support'

async function turns(count: number) {
  for (let i = 0; i < count; i++) await Promise.resolve()
}

test('a few promise jobs take a call as far as its stub', async ($, on) => {
  const w = await world($, on)
  const open = w.hold()
  const call = w.run('await', 'read')
  await turns(5)
  expect(w.reads).toBe(1)
  open()
  await call
})

test('and a tool call likewise', async ($, on) => {
  const w = await world($, on)
  const call = $.tool.call({ tool: 'Bash', command: 'ls' })
  await turns(20)
  expect(w.reads).toBe(1)
  await call
})

test('a few promise jobs do not finish it', async ($, on) => {
  const w = await world($, on)
  let isDone = false
  const call = w.run('await', 'read').then(() => (isDone = true))
  await turns(8)
  expect(isDone).toBe(false)
  await call
})

test('many promise jobs finish it', async ($, on) => {
  const w = await world($, on)
  expect(await Promise.race([w.run('await', 'read'), turns(200)])).toEqual({ text: 'answered' })
})

test('work left running goes on in the promise jobs after its stub is let go', async ($, on) => {
  const w = await world($, on)
  const open = w.hold()
  await w.run('leave', 'read')
  await turns(100)
  expect(w.toasts).toEqual([])
  open()
  await turns(100)
  expect(w.toasts).toEqual(['read'])
})

test('a loop that only awaits sees the work end', async ($, on) => {
  const w = await world($, on)
  const call = w.run('await', 'scan')
  while (w.toasts.length === 0) await null
  expect(w.reads).toBe(600)
  await call
})

test('two such loops at once see it too', async ($, on) => {
  const w = await world($, on)
  const call = w.run('await', 'read')
  const until = async (isDone: () => boolean) => {
    while (!isDone()) await null
  }
  await Promise.all([until(() => w.toasts.length > 0), until(() => w.reads > 0), call])
})

test('a zero timeout comes after hundreds of calls left running', async ($, on) => {
  const w = await world($, on)
  await w.run('leave', 'scan')
  await wait(0)
  expect(w.toasts).toEqual(['scan'])
})
