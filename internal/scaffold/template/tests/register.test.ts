import { expect, test } from 'claude-code/testing'

test('registers its command when the session starts', async ($, on) => {
  const registered: string[] = []
  on('session.start', (_, e) => ({ cwd: e.cwd }))
  on('command.register', (_, e) => {
    registered.push(e.name)
    return { value: { command: e.name } }
  })

  await $.session.start({ cwd: '/project', surface: 'terminal', isInteractive: true })

  expect(registered).toEqual(['tool-calls'])
})

test('counts the calls of each tool', async ($, on) => {
  // The hooks of a test stand beneath the mod, in the place of Claude Code.
  on('tool.call', () => ({ result: 'done' }))

  await $.tool.call({ tool: 'Bash', command: 'ls' })
  await $.tool.call({ tool: 'Bash', command: 'pwd' })

  const answer = await $.command.run({ command: 'tool-calls', args: '' } as never)
  expect(answer).toMatchObject({ text: 'Bash: 2' })
})
