export {}

declare module 'claude-code' {
  interface PluginState {
    demo: { count: number }
  }
}
