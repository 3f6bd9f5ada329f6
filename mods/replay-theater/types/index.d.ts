/** One change to one file, as unified hunks. */
export type Scene = { path: string; patch: string; added: number; removed: number }

declare module 'claude-code' {
  interface PluginState {
    'replay-theater': {
      /** The edits of the turn under way. */
      recording: Scene[]
      /** Those of the last turn that made any, and which of them shows. */
      reel: { scenes: Scene[]; at: number }
    }
  }
}
