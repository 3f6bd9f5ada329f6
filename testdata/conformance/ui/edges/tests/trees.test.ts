import { describe, expect, test } from 'claude-code/testing'

import { drawn, mount } from './kit'

describe('as drawn', () => {
  test('a control lists its props in one order, however they were written', async $ => {
    expect((await drawn($, 'ordered')).children.map(child => Object.keys(child.props))).toEqual([['key', 'label', 'hotkey'], ['key', 'options', 'label']])
  })

  test('a card is named by its words and alts, trimmed', async $ => {
    expect((await drawn($, 'card')).props.label).toBe('one two three dot')
  })

  test('a hover loses its border with the Box', async $ => {
    expect(await drawn($, 'oddBorder')).toEqual({ type: 'Box', props: { key: 'k' }, hover: {} })
  })

  test('a hunk longer than its header says is no diff', async $ => {
    expect((await drawn($, 'longDiff')).props.format).toBeUndefined()
  })

  test('a diff may have file headers', async $ => {
    expect((await drawn($, 'gitDiff')).props.format).toBe('diff')
  })

  test('the desktop keeps the links spelled as a URL would be', async $ => {
    expect((await drawn($, 'links', { surface: 'desktop' })).children.map(child => child.type)).toEqual(['Link', 'Link', 'Text', 'Text'])
  })

  test('vscode cuts each line of a sideways scroller', async $ => {
    const cut = text => ({ type: 'Text', props: { wrap: 'truncate-end' }, children: [text] })
    expect(await drawn($, 'sideways', { surface: 'vscode' })).toEqual({ type: 'Box', props: { flexWrap: 'nowrap', minWidth: 0 }, children: [cut('a'), cut('b')] })
  })

  test('an absolute Box floats from its cell', async $ => {
    const [cell] = (await drawn($, 'floats', { component: 'BesidePrompt' })).children
    expect(cell.children[0].props).toEqual({ position: 'absolute', anchor: 'above', bottom: 0, floats: true })
  })

  test('a Progress that is a whole row stands in a Box', async $ => {
    expect(await drawn($, 'bar', { component: 'AbovePrompt' })).toMatchObject({ type: 'Box', children: [{ type: 'Progress' }] })
  })

  test('a Box around a permission prompt takes the whole width', async $ => {
    expect((await drawn($, 'around', { component: 'Ask' })).props).toMatchObject({ flexDirection: 'column', alignSelf: 'stretch', paddingLeft: 0 })
  })

  test('text is cut once, and what follows is empty', async $ => {
    expect((await drawn($, 'overflowing')).children.slice(1).map(text => text.children)).toEqual([['ab\n… 3 more characters, not drawn'], ['']])
  })
})

describe('mount rejects', () => {
  const cases = [
    ['a hover under a hidden keyed Box', 'hiddenScope', 'display "none"'],
    ['a hover prop that is undefined', 'undefinedHover', '"backgroundColor"'],
    ['a Button in a blurred Box', 'blurredButton', 'blurred Box'],
    ['an absolute Box in a Button', 'floatingCard', '"position"'],
    ['a wide character in a Raster', 'wideCell', 'U+4E00'],
    ['a color with an alpha in a Raster', 'alphaCell', 'color'],
    ['undefined among the props of a Client', 'undefinedProps', 'holds undefined'],
    ['a hand-written Text with a key', 'keyedText', '"key" is not allowed'],
    ['a hand-written Button', 'literalButton', 'not held by a plugin'],
    ['an action that cannot be rebound', 'reservedAction', 'app:exit'],
    ['a picture inside a scene', 'embedded', '<image', { component: 'Backdrop', surface: 'desktop' }],
    ['a Box that grows around a permission prompt', 'grows', '"flexGrow"', { component: 'Ask' }],
    ['one Text that wraps past twelve rows over a question', 'wordy', '12 rows', { component: 'AskUserQuestion' }],
  ]

  for (const [name, title, reason, where] of cases) {
    test(name, async $ => {
      await expect(mount($, title, where)).rejects.toThrow(reason)
    })
  }
})

const FAILURES = [
  ['a promise as a child', 'promise'],
  ['a number as a hand-written child', 'number'],
  ['pressable links with no handler', 'unpressable'],
  ['a handle that nobody gave', 'forged'],
]

for (const [name, title] of FAILURES) {
  test(`must fail: a hook draws ${name}`, async $ => {
    await mount($, title).catch(() => {})
  })
}
