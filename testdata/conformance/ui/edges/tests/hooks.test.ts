import { describe, expect, mock, test } from 'claude-code/testing'

import { drawn, draws, mount } from './kit'
import { SPINNER } from './props'

const render = ($, component, props) => $.ui.render({ surface: 'terminal', component, requestId: 'one', props })

describe('an engine node written by hand', () => {
  const stub = () => ({ type: 'engine', ref: 0 })

  test('is given a ref where the engine draws the props', async ($, on) => {
    on('ui.render', stub)
    expect([await render($, 'Spinner', SPINNER), await render($, 'Pane', {})]).toEqual([{ type: 'engine', ref: 1 }, stub()])
  })

  test('may stand in a row of the band', async ($, on) => {
    on('ui.render', () => ({ type: 'Box', children: [stub()] }))
    expect(await drawn($, undefined, { component: 'AbovePrompt' })).toEqual({ type: 'Box', children: [stub()] })
  })
})

describe('next, with sloppy props', () => {
  const outcome = async ($, on, component, props) => {
    on('ui.render', { component }, (_, e, next) => next(e).catch(error => ({ type: 'Text', children: [error.message] })))
    return (await render($, component, props)).children?.[0]
  }

  test('takes a ToolUse with none', async ($, on) => {
    expect(await outcome($, on, 'ToolUse', {})).toBeUndefined()
  })

  test('needs the message of a Spinner', async ($, on) => {
    expect(await outcome($, on, 'Spinner', { word: 'a' })).toContain('props.message')
  })

  test('needs the calls of a ToolGroup', async ($, on) => {
    expect(await outcome($, on, 'ToolGroup', {})).toContain('props.calls')
  })
})

describe('who hears', () => {
  test('a hook on a glob hears every turn of the band, and its list', async ($, on) => {
    const heard = []
    on('ui.*', (_, e, next) => (next.is('ui.render', e) && heard.push(e.plugin ?? e.component), next(e)))
    await render($, 'AbovePrompt', {})
    expect(heard.sort()).toEqual(['AbovePromptList', 'edges', 'test'])
  })

  test('a star for the component reaches Placeholder and not Ask', async ($, on) => {
    const heard = []
    on('ui.render', { component: '*' }, (_, e, next) => (heard.push(e.component), next(e)))
    await render($, 'Ask', {})
    await render($, 'Placeholder', { text: null, file: null })
    expect(heard).toEqual(['Placeholder'])
  })

  test('a matcher that fits PermissionRequest does not load', async ($, on) => {
    on('ui.render', { component: /Request$/ }, (_, e, next) => next(e))
    await expect(render($, 'Pane', {})).rejects.toThrow('PermissionRequest')
  })
})

describe('a ui.resolve hook of the test', () => {
  test('is asked for each surface and site', async ($, on) => {
    let asked = 0
    on('ui.resolve', (_, e, next) => (asked++, next(e)))
    await mount($, 'plain')
    expect(asked).toBe(128)
  })

  test('may wrap a control, whose handler still runs', async ($, on) => {
    on('ui.resolve', async (_, e, next) => {
      const table = await next(e)
      return { ...table, Button: props => table.Button({ ...props, dimColor: true }) }
    })
    const ui = await mount($, 'plain')
    expect([(await ui.find({ key: 'go' })).props.dimColor, await ui.press({ key: 'go' })]).toEqual([true, { element: 'go' }])
  })

  test('may add a constructor', async ($, on) => {
    on('ui.resolve', async (_, e, next) => ({ ...(await next(e)), Badge: () => 'a' }))
    expect((await drawn($, 'names')).children).toEqual(['Badge'])
  })

  test('must fail: it answers as at an op', async ($, on) => {
    on('ui.resolve', () => ({ value: {} }))
    await mount($, 'plain')
  })
})

describe('a stale drawing', () => {
  const write = $ => $.command.run({ command: 'write', args: '' })

  test('is drawn when another is read', async $ => {
    const [first] = [await mount($, 'reads'), await mount($, 'reads')]
    await write($)
    await first.drawn()
    expect(await draws($)).toBe(4)
  })

  test('is drawn when the mock clock moves', async ($, on) => {
    const clock = mock.clock(on)
    await mount($, 'reads')
    await write($)
    await clock.advance(1)
    expect(await draws($)).toBe(2)
  })

  test('that invalidates itself is drawn twice for a mount and for a read', async $ => {
    expect((await drawn($, 'restless')).children).toEqual(['4'])
  })

  test('settles under an interval that is answered at once', async ($, on) => {
    on('clock.every', () => ({ value: undefined }))
    expect(Number((await drawn($, 'ticks')).children[0])).toBeGreaterThan(1)
  })
})

describe('a mount', () => {
  test('rejects a viewport without rows', async $ => {
    await expect(mount($, 'plain', { viewport: { columns: 80 } })).rejects.toThrow('$.ui.mount')
  })

  test('drops a function among its props', async $ => {
    expect((await drawn($, 'plain', { props: { title: 'plain', close() {} } })).type).toBe('Box')
  })

  test('loses its controls to a later render of the same instance', async $ => {
    const ui = await mount($, 'plain', { requestId: 'one' })
    await render($, 'Pane', {})
    await expect(ui.press({ key: 'go' })).rejects.toThrow('no Button')
  })

  test('throws at once on a query whose key is a number', async $ => {
    const ui = await mount($, 'plain')
    expect(() => ui.find({ key: 1 })).toThrow('find(')
  })
})
