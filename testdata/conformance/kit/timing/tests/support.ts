import type { On } from 'claude-code'
import { type Engine, mock } from 'claude-code/testing'

export const wait = (ms: number) => new Promise(resolve => setTimeout(resolve, ms))

/** Stubs what the plugin calls, and loads it. A read is answered once `gate` settles. */
export async function world($: Engine, on: On) {
  const w = {
    clock: mock.clock(on),
    reads: 0,
    toasts: [] as string[],
    gate: (): unknown => undefined,
    run: (command: string, args = '') => $.command.run({ command, args } as never),
    hold() {
      const { promise, resolve } = Promise.withResolvers<void>()
      w.gate = () => promise
      return resolve
    },
  }
  on('fs.read', async () => {
    w.reads++
    await w.gate()
    return { value: '' }
  })
  on('ui.toast', (_, e) => {
    w.toasts.push(e.text)
    return { value: undefined }
  })
  on('tool.call', () => ({ result: 'ran' }))
  on('process.spawn', async function* () {
    await wait(30)
    yield { stream: 'stdout', text: 'line' }
    return { value: { code: 0, signal: null } }
  })
  await w.run('load')
  return w
}
