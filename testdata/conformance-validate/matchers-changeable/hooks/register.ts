const RISKY = /^rm /

export function register(on, options) {
  on('tool.call', { command: RISKY }, ($, e, next) => (RISKY.test(e.command) ? { deny: 'no' } : next(e)))
  for (const limit of [1, true]) on('tool.call', { limit }, ($, e, next) => next(e))
  for (const offset of [null]) on('tool.call', { offset }, ($, e, next) => next(e))
  on('tool.call', { tool: 'Ba' + 'sh' }, ($, e, next) => next(e))
}
