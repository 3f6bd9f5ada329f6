import { expect, mock, test } from 'claude-code/testing'
import { BASH, other, TURN } from './support'

test(
  'a $ kept from an earlier hook acts for the hook that runs now',
  other(on => {
    let submit
    on('session.start', $ => {
      submit = () => $.prompt.submit({ text: 'go' })
      return { cwd: '' }
    })
    on('tool.call', async () => ({ result: await submit().catch(() => 'refused') }))
  }),
  async ($, on) => {
    on('prompt.submit', () => ({ text: 'go' }))
    await $.session.start({ cwd: '' })
    expect(await $.tool.call(BASH)).toEqual({ result: 'refused' })
  },
)

test(
  "the hooks of an op share their caller's moment of state",
  other(on => {
    on('turn.start', async $ => {
      await $.state.get({ plugin: 'other', key: 'k' })
      await $.store.get('k')
      return { turnId: (await $.state.get({ plugin: 'other', key: 'k' })).value }
    })
    on('store.get', async $ => ({ value: await $.state.set({ plugin: 'other', key: 'k' }, 'written') }))
  }),
  async $ => {
    expect(await $.turn.start(TURN)).toEqual({ turnId: 'written' })
  },
)

test(
  'a state value that a hook rewrites is kept as JSON',
  other(on => {
    on('turn.start', async $ => {
      await $.state.set({ plugin: 'other', key: 'k' }, 1)
      return { turnId: 't1', kept: (await $.state.get({ plugin: 'other', key: 'k' })).value }
    })
    on('state.set', ($, e, next) => next({ ...e, value: { ratio: NaN, gone: undefined } }))
  }),
  async $ => {
    expect((await $.turn.start(TURN)).kept).toStrictEqual({ ratio: null })
  },
)

test(
  "a timer's function may reject without failing the file",
  other(on => {
    on('turn.start', $ => {
      $.clock.after(10, async () => $.fs.read('unanswered'))
      return { turnId: 't1' }
    })
  }),
  async ($, on) => {
    const clock = mock.clock(on)
    expect(await $.turn.start(TURN)).toEqual(TURN)
    await clock.advance(10)
  },
)

test(
  'cancel aborts the signal of the wait beneath',
  other(on => {
    on('turn.start', async $ => {
      const timer = $.clock.after(10, () => {})
      await $.clock.now()
      timer.cancel()
      return { turnId: 't1' }
    })
  }),
  async ($, on) => {
    on('clock.now', () => ({ value: 0 }))
    const aborted = new Promise(resolve =>
      on('clock.after', (_, e, next) => new Promise(() => next.signal.addEventListener('abort', () => resolve(true)))),
    )
    await $.turn.start(TURN)
    expect(await aborted).toBe(true)
  },
)

test(
  'texts are made by String(), before the value crosses',
  other(on => {
    on('turn.start', async $ => {
      $.ui.log(new Error('boom'))
      await $.http.fetch('u', { body: new URLSearchParams({ a: '1' }) })
      return { turnId: 't1' }
    })
  }),
  async ($, on) => {
    const seen = []
    on('ui.log', (_, e) => (seen.push(e.text), { value: undefined }))
    on('http.fetch', (_, e) => (seen.push(e.init.body), { value: {} }))
    await $.turn.start(TURN)
    expect(seen).toEqual(['Error: boom', 'a=1'])
  },
)

test(
  'dispose is no enumerable key',
  other(on => {
    on('turn.start', async $ => ({
      turnId: 't1',
      tool: await $.tool.register({ name: 'ping', description: 'Pings.' }),
    }))
  }),
  async ($, on) => {
    on('tool.register', () => ({ value: { tool: 'ping' } }))
    expect((await $.turn.start(TURN)).tool).toStrictEqual({ tool: 'ping' })
  },
)

test(
  'a plain store.set, a sleep and telemetry resolve to nothing, whatever is answered',
  other(on => {
    on('turn.start', async $ => ({
      turnId: 't1',
      got: [
        await $.store.set('k', 1),
        await $.store.delete('k'),
        await $.clock.sleep(1),
        await $.telemetry.log({ event: 'e' }),
        await $.telemetry.mark({ feature: 'f' }),
      ],
    }))
  }),
  async ($, on) => {
    for (const event of ['store.set', 'store.delete', 'clock.sleep', 'telemetry.log', 'telemetry.mark'])
      on(event, () => ({ value: 'answered' }))
    expect((await $.turn.start(TURN)).got).toEqual([undefined, undefined, undefined, undefined, undefined])
  },
)

test(
  'a hook cannot take a child out of its sandbox',
  other(on => {
    on('turn.start', async $ => ({ turnId: 't1', init: await $.process.run(['ls'], { sandbox: true }) }))
    on('process.run', ($, e, next) => next({ argv: e.argv }))
  }),
  async ($, on) => {
    on('process.run', (_, e) => ({ value: e.init }))
    expect((await $.turn.start(TURN)).init).toEqual({ sandbox: true })
  },
)

test(
  'the undeclared flag.value raises its name and fallback',
  other(on => {
    on('turn.start', async $ => ({ turnId: 't1', flag: await $.flag.value('beta', false) }))
  }),
  async ($, on) => {
    on('flag.value', (_, e) => ({ value: e }))
    expect((await $.turn.start(TURN)).flag).toEqual({ name: 'beta', fallback: false })
  },
)

test('a classic event can be raised with no input', async ($, on) => {
  on('classic.Stop', (_, e) => ({ block: e.hook_event_name }))
  expect(await $.classic.Stop()).toEqual({ block: 'Stop' })
})

const STATE_LIMITS = [
  ['a value', 4_194_304, false],
  ['a value that lasts', 100_000, true],
]
for (const [what, limit, lasts] of STATE_LIMITS) {
  test(
    `${what} may have about ${limit} characters as JSON`,
    other(on => {
      on('turn.start', async ($, e) => {
        const value = 'x'.repeat(e.length - 2)
        const set = e.lasts
          ? $.state.set({ plugin: 'other', key: 'k' }, value, { lasts: 'transcript' })
          : $.state.set({ plugin: 'other', key: 'k' }, value)
        return {
          turnId: await set.then(
            () => 'kept',
            () => 'refused',
          ),
        }
      })
    }),
    async $ => {
      expect(await $.turn.start({ ...TURN, lasts, length: limit - 100 })).toEqual({ turnId: 'kept' })
      expect(await $.turn.start({ ...TURN, lasts, length: limit + 1 })).toEqual({ turnId: 'refused' })
    },
  )
}

test(
  'a plugin keeps at most 256 values in the transcript',
  other(on => {
    on('turn.start', async $ => {
      let kept = 0
      try {
        for (; kept < 300; kept++) {
          await $.state.set({ plugin: 'other', key: 'k', id: `${kept}` }, 1, { lasts: 'transcript' })
        }
      } catch {}
      return { turnId: 't1', kept }
    })
  }),
  async $ => {
    expect((await $.turn.start(TURN)).kept).toBe(256)
  },
)

test(
  "a row's data is JSON within bounds",
  other(on => {
    on('turn.start', async ($, e) => {
      const appended = $.session.append({ message: { type: 'system', name: 'other.note', content: [], data: e.data } })
      return { turnId: await appended.then(() => 'kept').catch(() => 'refused') }
    })
  }),
  async $ => {
    const outcome = async data => (await $.turn.start({ ...TURN, data })).turnId
    const nested = depth => (depth === 0 ? 1 : [nested(depth - 1)])
    expect(await outcome(nested(30))).toBe('kept')
    for (const data of ['x'.repeat(100_001), Array(20_001).fill(0), nested(34), { a: undefined }, { a: NaN }]) {
      expect(await outcome(data)).toBe('refused')
    }
  },
)
