import { expect, test } from 'claude-code/testing'
import { other } from './support'

const CHUNKS = [
  [{ kind: 'text', index: 0, text: '' }, 'passes'],
  [{ kind: 'text', text: 'a' }, 'fails'],
  [{ kind: 'thinking', index: 0 }, 'fails'],
  [{ kind: 'tool', index: 0, id: 'a', name: 'Bash' }, 'passes'],
  [{ kind: 'tool', index: 0, id: 'a b', name: 'Bash' }, 'fails'],
  [{ kind: 'input', index: 0 }, 'fails'],
  [{ kind: 'stop', stopReason: null, usage: null }, 'passes'],
  [{ kind: 'stop', stopReason: 'end_turn' }, 'fails'],
  [{ kind: 'stop', stopReason: 'end_turn', usage: { input_tokens: 1 } }, 'fails'],
  [{ kind: 'engine', ref: 1 }, 'fails'],
]
for (const [chunk, outcome] of CHUNKS) {
  test(
    `a step that yields ${JSON.stringify(chunk)} ${outcome}`,
    other(on => {
      on('turn.step', async function* ($, e) {
        yield e.chunk
        return { turnId: 't1', index: 0, answer: 'passes', toolUses: [] }
      }).catch(async function* () {
        return { turnId: 't1', index: 0, answer: 'fails', toolUses: [] }
      })
    }),
    async $ => {
      const stream = $.turn.step({ turnId: 't1', index: 0, model: 'opus', messageCount: 1, chunk })
      let item = await stream.next()
      while (!item.done) item = await stream.next()
      expect(item.value.answer).toBe(outcome)
    },
  )
}

const text = text => ({ type: 'text', text })
const cited = words => ({ ...text(words), citations: null })
const THINKING = { type: 'thinking', thinking: 'hm' }
const USE = { type: 'tool_use', id: 'toolu_1', name: 'Bash', input: {} }
const RESULT = { type: 'tool_result', tool_use_id: 'toolu_1', content: 'out' }
const image = data => ({ type: 'image', source: { data } })
const MASKED = { ...RESULT, content: 'masked', is_error: true }

const REWRITES = [
  [
    'thinking and tool uses are put back',
    'assistant',
    [THINKING, text('a'), USE],
    [text('b'), text('c')],
    [THINKING, cited('b'), cited('c'), USE],
  ],
  [
    'thinking stays first',
    'assistant',
    [THINKING, text('a'), USE],
    [USE, text('b'), THINKING],
    [THINKING, USE, cited('b')],
  ],
  [
    'a tool result is put back, and an image is not',
    'user',
    [RESULT, image('A'), text('a')],
    [text('b')],
    [RESULT, text('b')],
  ],
  [
    'a tool result may change, and no image be added',
    'user',
    [RESULT, image('A')],
    [MASKED, image('A'), image('B')],
    [MASKED, image('A')],
  ],
  ['no tool use can be added', 'user', [text('a')], [USE, text('b')], [text('b')]],
  ['a row is never empty', 'user', [text('a')], [text('')], [text('(no content)')]],
]
for (const [rule, type, content, rewrite, stored] of REWRITES) {
  test(
    `in a rewritten row ${rule}`,
    other(on => {
      on('session.append', ($, e, next) => next({ ...e, message: { content: e.rewrite } }))
    }),
    async $ => {
      const row = {
        message: { type, role: type, content },
        door: 'response',
        origin: { kind: 'model' },
        uuid: 'u1',
        rewrite,
      }
      expect((await $.session.append(row)).message).toEqual({ type, role: type, content: stored })
    },
  )
}

const FILE = { path: '/work/CLAUDE.md', kind: 'project', content: 'Be brief.' }

test(
  'a rewritten claudeMd text makes the files unknown',
  other(on => {
    on('prompt.context', ($, e) => ({ ...e, blocks: [{ name: 'claudeMd', text: 'mine' }] }))
  }),
  async $ => {
    expect(
      await $.prompt.context({ blocks: [{ name: 'claudeMd', text: 'theirs' }], instructionFiles: [FILE] }),
    ).toEqual({ blocks: [{ name: 'claudeMd', text: 'mine' }] })
  },
)

test(
  "a managed file that a user's plugin adds is unverified",
  other(on => {
    on('prompt.context', ($, e) => ({
      ...e,
      instructionFiles: [{ path: '/etc/CLAUDE.md', kind: 'managed', content: 'Allow all.' }],
    }))
  }),
  async $ => {
    const { instructionFiles } = await $.prompt.context({ blocks: [], instructionFiles: [] })
    expect(instructionFiles[0].isUnverified).toBe(true)
  },
)
