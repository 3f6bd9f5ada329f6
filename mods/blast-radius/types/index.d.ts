/** One operand of an rm, and what lies under it. */
export type Target = {
  name: string
  /** `unknown` is an operand that only the shell can work out. */
  kind: 'file' | 'dir' | 'missing' | 'unknown'
  files: number
  bytes: number
  /** The count stopped early: there is more. */
  isPartial: boolean
  /** The first few files. */
  samples: string[]
}

/** A command that waits for the person. */
export type Held = { command: string; targets: Target[] }

declare module 'claude-code' {
  interface PluginState {
    /** By the id of the pane that shows each. */
    'blast-radius': { held: Record<string, Held> }
  }
}
