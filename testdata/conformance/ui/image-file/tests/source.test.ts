import { expect, test } from 'claude-code/testing'
const mount = ($, source) => $.ui.mount({ plugin: 'p', surface: 'terminal', component: 'Pane', requestId: 'p', props: { title: JSON.stringify(source) } })
for (const source of [{ file: 'C:/a.png' }, { file: 'C:\\a.png' }, { file: '//host/a.png' }, { file: '/a\nb.png' }, { file: '/a.png', generation: -1 }])
  test(`refuses ${JSON.stringify(source)}`, async $ => { await expect(mount($, source)).rejects.toThrow() })
test('control: a plain absolute path draws', async $ => { await mount($, { file: '/a.png', generation: 0 }) })
