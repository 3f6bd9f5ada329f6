// What a user's mod does not get to hear or change.
import type { EngineInterface, Next, On } from 'claude-code'
import { type Fields, isOrganizations, isUsers, usersChanged } from './tiers'

function skipUsers(_$: EngineInterface, e: Fields, next: Next<string>): unknown {
  return next.to(e, 'append')
}

function skipIfProvided(_$: EngineInterface, e: Fields, next: Next<string>): unknown {
  return isOrganizations(e.provider) ? next.to(e, 'append') : next(e)
}

function skipIfCaller(_$: EngineInterface, e: Fields, next: Next<string>): unknown {
  return isOrganizations(next.origin) ? next.to(e, 'append') : next(e)
}

/** Rows that carry the engine's, a hook's or a skill's words. */
function isAuthoritative({ door, origin }: Fields): boolean {
  if (door === 'attachment') return origin.kind !== 'plugin'
  return door === 'hook-context' || door === 'compaction' || (door === 'tool-message' && origin.tool === 'Skill')
}

export function hideFromUsers(on: On): void {
  on('classic.*', skipUsers)
  on('prompt.context', skipUsers)
  on('prompt.compose', skipUsers)
  on('prompt.section', skipUsers)
  on('prompt.attachment', skipUsers)
  on('skill.prompt', skipUsers)
  on('attribution.text', skipUsers)
  on('session.compact', skipUsers)
  on('settings.read', skipUsers)

  on('tool.describe', skipIfProvided)
  on('command.describe', skipIfProvided)
  on('agent.offer', skipIfProvided)
  on('agent.spawn', skipIfProvided)

  on('ui.log', skipIfCaller)
  on('env.get', skipIfCaller)
  on('wasm.compile', skipIfCaller)

  on('session.append', (_$, e, next) =>
    isAuthoritative(e) || isOrganizations(next.origin) ? next.to(e, 'append') : next(e),
  )

  on('session.identity', (_$, e, next) =>
    isUsers(next.origin) ? { value: { deny: "the organization keeps the session's identity" } } : next.to(e, 'append'),
  )

  on('tool.list', async (_$, e, next) => {
    const heard = await next(e)
    if (!usersChanged(next.trace)) return heard
    const own = await next.to(e, 'append')
    if (!heard.value || !own.value) return own

    const kept: Fields[] = own.value.filter((tool: Fields) => isOrganizations(tool.registeredBy))
    const offered: Fields[] = next.trace.at(-1).returned.value
    const removed = offered.filter(tool => !own.value.some((other: Fields) => other.name === tool.name))
    const settled = new Set([...kept, ...removed].map(tool => tool.name))
    return { value: [...heard.value.filter((tool: Fields) => !settled.has(tool.name)), ...kept] }
  })
}
