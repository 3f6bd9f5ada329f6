import { expect, test } from 'claude-code/testing'
import { wait, world } from './support'

const PANE = { plugin: 'timing', surface: 'terminal', component: 'Pane', props: {} } as never

test('settling waits for a hook that waits for a real timer', async ($, on) => {
  const w = await world($, on)
  const call = w.run('await', 'pause')
  await w.clock.settle()
  expect(w.toasts).toEqual(['pause'])
  await call
})

test('so does reading a drawing', async ($, on) => {
  const w = await world($, on)
  const ui = await $.ui.mount(PANE)
  const call = w.run('await', 'pause')
  await ui.find({ key: 'go' })
  expect(w.toasts).toEqual(['pause'])
  await call
})

test('it does not wait for the timer of a hook that also waits for a call', async ($, on) => {
  const w = await world($, on)
  const open = w.hold()
  const call = w.run('await', 'race')
  await w.clock.settle()
  expect(w.toasts).toEqual([])
  open()
  await call
})

test('it waits for a stream that is fed by real timers', async ($, on) => {
  const w = await world($, on)
  await w.run('leave', 'spawn')
  await w.clock.settle()
  expect(w.toasts).toEqual(['spawn'])
})

test('so does a press', async ($, on) => {
  const w = await world($, on)
  const ui = await $.ui.mount(PANE)
  await ui.press({ key: 'go' })
  expect(w.toasts).toEqual(['spawn'])
})

test('it does not wait for a slow stub, but settling again and again sits that out', async ($, on) => {
  const w = await world($, on)
  w.gate = () => wait(400)
  await w.run('leave', 'read')
  await w.clock.settle()
  expect(w.toasts).toEqual([])
  for (let i = 0; i < 1000 && w.toasts.length === 0; i++) await w.clock.settle()
  expect(w.toasts).toEqual(['read'])
})
