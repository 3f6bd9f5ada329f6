/** What the second model found in a turn. A reading of an earlier turn is dropped. */
export type Notes = { turnId: string; lines: string[] }

declare module 'claude-code' {
  interface PluginState {
    'you-should-know': { notes: Notes }
  }
}
