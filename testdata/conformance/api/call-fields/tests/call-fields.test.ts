import { describe, expect, test } from 'claude-code/testing'
import { OBSERVED } from './observed'
import { CALLS } from './samples'
import { arrival, survey, text } from './survey'

const OP =
  /^(fs|store|clock|settings|process|http|mcp|model|ui|theme|audio)\.|register|agent.call|paint|usage|messages|redact|abort/

// Passes on the event that the test planned, in place of the call's own.
const rewriter = {
  name: 'rewriter',
  register(on: any) {
    let plan: any
    let hasFailed = false
    on('session.start', (_: any, e: any) => {
      const report = { cwd: '', hasFailed }
      plan = e.plan
      hasFailed = false
      return report
    })
    on('*', (_: any, e: any, next: any) => next(next.event === plan?.event ? plan.value : e)).catch(
      (_: any, __: any, next: any) => {
        hasFailed ||= next.event === plan?.event
      },
    )
  },
}

for (const [method, args] of Object.entries(CALLS)) {
  function check(title: string, observe: (call: (args: any[]) => Promise<any>, $: any) => Promise<any>) {
    test(title, { plugins: [rewriter] }, async ($: any, on: any) => {
      let seen: any
      on(method, (_: any, e: any) => {
        seen = JSON.parse(
          text(e)
            .replace(/"uuid":"[^"]+"/, '"uuid":"U"')
            .replace(/toolu_\w+/, 'ID')
            .replace(/"\/[^"]*call-fields/g, '"ROOT'),
        )
        if (!OP.test(method)) throw new Error('unanswered')
        return { value: method === 'session.redact' ? 'text' : {} }
      })
      const call = async (args: any[]) => {
        seen = undefined
        await $.turn.start({ turnId: 't1', method, args })
        return seen
      }
      const observed = await observe(call, $)
      expect(observed).toEqual(OBSERVED[method][title])
    })
  }

  describe(method, () => {
    check('raises', call => call(args))
    for (const [index, arg] of args.entries()) {
      const isObject = typeof arg === 'object' && !Array.isArray(arg)
      check(`argument ${index + 1}`, async call => {
        const usual = await call(args)
        return survey(isObject ? arg : { itself: arg }, async (edited, key) => {
          const seen = await call(args.with(index, isObject ? edited : edited.itself))
          if (!seen) return 'refused'
          const difference = arrival(seen.init ?? seen, usual.init ?? usual, null)
          const isAsGiven =
            edited[key] === undefined
              ? /^-\w+$/.test(difference)
              : difference.replace(/^\w+=/, '') === text(edited[key])
          return difference === 'ok' ? 'same' : isAsGiven ? 'ok' : difference
        })
      })
    }
    if (OP.test(method) && method !== 'mcp.connect') {
      check('passed to next', async (call, $) => {
        const usual = await call(args)
        return survey(usual, async value => {
          await $.session.start({ cwd: '', plan: { event: method, value } })
          const seen = await call(args)
          const { hasFailed } = await $.session.start({ cwd: '' })
          return hasFailed ? 'fails' : arrival(seen, value, usual)
        })
      })
    }
  })
}
