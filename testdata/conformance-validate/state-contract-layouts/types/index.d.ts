export type View =
  | { kind: 'list'; from: string }
  | { kind: 'diff'; import?: true; class: string }

/** It's read as text. */
declare module "claude-code" {
  interface PluginState {
    'demo': {
      rows: Record<string, Array<View>>
      'open-row'?: () => void // the row's id
      readonly type: `row-${string}`
      last:
        | 'a'
        | 'b'
    }
  }
}
