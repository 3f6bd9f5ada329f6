/** A changed file, as the list shows it. */
export type Changed = { path: string; added: number; removed: number; note: string }

/** The working copy when it was last read. Only the picked file's patch is kept. */
export type Changes = { branch: string; files: Changed[]; picked?: string; patch?: string; problem?: string }

declare module 'claude-code' {
  interface PluginState {
    diff: { changes: Changes }
  }
}
