// The mod's contract: each value that it keeps in $.state, with its type.
export type Calls = Record<string, number>

declare module 'claude-code' {
  interface PluginState {
    'mod-name': { calls: Calls }
  }
}
