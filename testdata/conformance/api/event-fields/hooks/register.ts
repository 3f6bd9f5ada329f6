import type { Register } from 'claude-code'

let plan: any = {}
let hasFailed = false

// Passes on, answers, or answers after next, with the value that the test planned.
async function act(_: any, e: any, next: any) {
  if (next.event !== plan.event) return next(e)
  if (plan.how === 'passes') return next(plan.value)
  if (plan.how === 'follows') await next(e)
  return plan.value
}

function noteFailure(_: any, __: any, next: any) {
  hasFailed ||= next.event === plan.event
}

export const register: Register = on => {
  on('session.attach', { clientId: 'plan' }, (_, e: any) => {
    const report = { clientId: 'plan', hasFailed }
    plan = e.plan
    hasFailed = false
    return report
  })
  on('*', act).catch(noteFailure)
  on('tool.run', act).catch(noteFailure)
}
