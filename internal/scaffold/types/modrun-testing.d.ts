// The declarations of `modrun/testing`. A test file that imports it runs under modrun alone.

declare module 'modrun/testing' {
  export * from 'claude-code/testing'
}
