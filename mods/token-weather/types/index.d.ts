/** The context window's use at the end of one turn. */
export type Reading = { tokens: number; window: number }

declare module 'claude-code' {
  interface PluginState {
    'token-weather': { readings: Reading[] }
  }
}
