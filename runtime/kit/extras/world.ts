// A world beneath a test's hooks: a disk, programs, a store, a clock, and an answer to the common events.
import { makeDisk } from './disk'
import type { Answers, Fields, Host, Kit } from './host'

type Output = string | { stdout?: string; stderr?: string; exitCode?: number }
type Processes = Record<string, Output | ((argv: string[]) => Output | Promise<Output>)>

export type Description = {
  cwd?: string
  files?: Record<string, string | Uint8Array>
  processes?: Processes
  store?: Fields
  env?: Record<string, string>
  now?: number
}

const SILENT = 'ui.toast ui.status ui.log ui.notice ui.invalidate ui.close audio.play telemetry.log telemetry.mark'

const echo =
  (...keys: string[]) =>
  (e: Fields): Fields =>
    Object.fromEntries(keys.filter(key => e[key] !== undefined).map(key => [key, e[key]]))

function defaults(cwd: string): Answers {
  const values: Fields = {
    ...Object.fromEntries(SILENT.split(' ').map(event => [event, undefined])),
    'session.cwd': cwd,
    'session.root': cwd,
    'session.id': '00000000-0000-4000-8000-000000000000',
    'session.model': 'test-model',
    'session.turns': 0,
    'session.messages': [],
    'session.repo': null,
    'session.surface': 'terminal',
    'session.surfaces': ['terminal'],
    'ui.open': { isPlaced: true },
  }
  return {
    ...Object.fromEntries(Object.entries(values).map(([event, value]) => [event, () => ({ value })])),
    'command.register': (e: Fields) => ({ value: { command: e.name } }),
    'tool.register': (e: Fields) => ({ value: { tool: e.name } }),
    'session.start': () => ({ cwd }),
    'session.end': echo('sessionId'),
    'prompt.submit': echo('text', 'context'),
    'turn.start': echo('turnId'),
    'turn.complete': (e: Fields) => ({ text: e.answer ?? '' }),
    'tool.call': () => ({ result: '' }),
  }
}

/** A command is answered by the longest entry that is its first words. */
function processAnswers(table: Processes): Answers {
  async function run(argv: string[], answer: (output: Required<Exclude<Output, string>>) => Fields): Promise<Fields> {
    const key = argv.map((_, i) => argv.slice(0, i + 1).join(' ')).findLast(words => Object.hasOwn(table, words))
    if (key === undefined) return { deny: `ENOENT: the world's processes have no entry for "${argv.join(' ')}"` }
    const entry = table[key]
    const output = typeof entry === 'function' ? await entry(argv) : entry
    return answer({
      stdout: '',
      stderr: '',
      exitCode: 0,
      ...(typeof output === 'string' ? { stdout: output } : output),
    })
  }
  return {
    'process.run': (e: { argv: string[] }) =>
      run(e.argv, output => ({ value: { ...output, isStdoutTruncated: false, isStderrTruncated: false } })),
    'process.spawn': (e: { argv: string[] }) =>
      run(e.argv, output => ({
        chunks: (['stdout', 'stderr'] as const)
          .filter(stream => output[stream])
          .map(stream => ({ stream, text: output[stream] })),
        value: { code: output.exitCode, signal: null },
      })),
  }
}

export function makeWorld(kit: Kit, host: Host, description: Description) {
  const { cwd = '/project', files = {}, processes = {}, env = {} } = description
  const answers = defaults(cwd)
  // The kit's mocks are only hooks, so they serve here too.
  const on = (event: string, hook: ($: unknown, e: never) => Fields): void => {
    answers[event] = e => hook(undefined, e)
  }
  const clock = kit.mock.clock(on, description)
  kit.mock.store(on, description.store)
  const { answers: diskAnswers, ...disk } = makeDisk(cwd, files, clock)
  const variables = new Map<string, string | undefined>(Object.entries(env))
  Object.assign(answers, diskAnswers, processAnswers(processes), {
    'env.get': (e: { name: string }) => ({ value: variables.get(e.name) }),
    'env.set'(e: { name: string; value?: string }) {
      variables.set(e.name, e.value)
      return { value: {} }
    },
  })

  const heard: [event: string, e: unknown][] = []
  host.inhabit(cwd, (event, e) => {
    heard.push([event, e])
    return event.startsWith('classic.') ? {} : answers[event]?.(e)
  })

  const ask = (event: string, e: Fields): unknown => (answers[event](e as never) as Fields).value
  return Object.freeze({
    ...disk,
    clock,
    store: (): Fields =>
      Object.fromEntries((ask('store.keys', {}) as string[]).map(key => [key, ask('store.get', { key })])),
    calls: (event: string): unknown[] => heard.filter(([name]) => name === event).map(([, e]) => e),
  })
}
