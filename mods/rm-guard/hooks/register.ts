import type { Register } from 'claude-code'

/** Whether one simple command, as words, runs rm both recursively and by force. */
function forcesRemoval(words: string[]): boolean {
  const start = words.findIndex(word => /(^|\/)rm$/.test(word))
  if (start < 0) return false
  const end = words.indexOf('--', start)
  const flags = words.slice(start + 1, end < 0 ? undefined : end)
  const has = (flag: RegExp) => flags.some(word => flag.test(word))
  return has(/^(-[a-z]*r|--recursive$)/i) && has(/^(-[a-zA-Z]*f|--force$)/)
}

/** Quotes are dropped, so `sh -c 'rm -rf x'` is caught, at the price of `echo 'rm -rf x'`. */
function commandsOf(line: string): string[][] {
  const plain = line.replace(/\\\n|["'\\]/g, '')
  return plain.split(/[;&|()`\n]/).map(command => command.trim().split(/\s+/))
}

export const register: Register = on => {
  on('tool.call', { tool: 'Bash' }, (_$, e, next) => {
    if (commandsOf(e.command).some(forcesRemoval)) return { deny: 'rm -rf is not allowed here' }
    return next(e)
  }).catch((_$, e, next) => {
    // A hook that throws is skipped, and the call would run. This fails closed.
    return next.called ? next(e) : { deny: 'rm-guard could not check this command' }
  })
}
