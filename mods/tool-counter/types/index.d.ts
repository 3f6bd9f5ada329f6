/** How many tool calls the turn under way has made. */
export type Calls = number

declare module 'claude-code' {
  interface PluginState {
    'tool-counter': { calls: Calls }
  }
}
