import { describe, expect, test } from 'claude-code/testing'
import { OBSERVED } from './observed'
import { SAMPLES } from './samples'
import { arrival, survey } from './survey'

// The test's own hook would fail the test on these sloppy inputs, since its answer is checked against them.
const ANSWERED_BY_INPUT = ['prompt.context', 'vcs.detect']

for (const [event, [input, ...answers]] of Object.entries(SAMPLES)) {
  const [noun, verb] = event.split('.')

  function check(title: string, observe: (raise: (how: string, value: any, e?: any) => Promise<any>) => Promise<any>) {
    test(title, async ($: any, on: any) => {
      let seen: unknown
      on(event, (_: any, e: any, next: any) => {
        seen = e
        return event === 'session.append' ? next(e) : answers[0]
      })
      const observed = await observe(async (how, value, e = input) => {
        await $.session.attach({ clientId: 'plan', plan: { event, how, value } })
        seen = undefined
        const result = await $[noun][verb](e).catch(() => 'rejected')
        const { hasFailed } = await $.session.attach({ clientId: 'plan', plan: {} })
        return { hasFailed, result, seen }
      })
      expect(observed).toEqual(OBSERVED[event][title])
    })
  }

  describe(event, () => {
    if (event !== 'prompt.context') {
      check('passed to next', raise =>
        survey(input, async sent => {
          const { hasFailed, seen } = await raise('passes', sent)
          return hasFailed ? 'fails' : arrival(seen, sent, input)
        }),
      )
    }
    if (!ANSWERED_BY_INPUT.includes(event) && noun !== 'classic') {
      check('raised so and passed on', raise =>
        survey(input, async sent => {
          const { hasFailed, seen } = await raise('passes', sent, sent)
          return hasFailed ? 'fails' : seen ? 'ok' : 'refused'
        }),
      )
    }
    for (const answer of answers) {
      for (const how of ['answers', 'follows']) {
        const when = how === 'answers' ? 'in place of next' : 'after next'
        check(`{ ${Object.keys(answer).slice(0, 2).join(', ')} } ${when}`, raise =>
          survey(answer, async sent => {
            const { hasFailed, result } = await raise(how, sent)
            return hasFailed ? 'fails' : arrival(result, sent, answer)
          }),
        )
      }
    }
  })
}
