import type { On } from 'claude-code'
import type { Engine } from 'claude-code/testing'

export const never = () => new Promise<never>(() => {})

/** Answers each command and no read, and returns a way to run a command. */
export function commands($: Engine, on: On) {
  on('command.run', () => ({ text: '' }))
  on('fs.read', never)
  return (command: string) => $.command.run({ command, args: '' } as never)
}

/** Mounts a pane that nothing but the engine draws. */
export const pane = ($: Engine) =>
  $.ui.mount({ plugin: 'left-in-flight', surface: 'terminal', component: 'Pane', props: {} } as never)
