import { describe, expect, test } from 'claude-code/testing'

describe('refuses', () => {
  for (const command of [
    'rm -rf build',
    'rm -fR build',
    'rm -r -v -f build',
    'rm --force --recursive build',
    'rm build -rf',
    'cd out && sudo /bin/rm -rf .',
    "sh -c 'rm -rf build'",
  ]) {
    test(command, async $ => {
      expect(await $.tool.call({ tool: 'Bash', command })).toEqual({ deny: 'rm -rf is not allowed here' })
    })
  }

  test('a call that it cannot read', async $ => {
    expect(await $.tool.call({ tool: 'Bash', command: undefined as never })).toEqual({
      deny: 'rm-guard could not check this command',
    })
  })
})

describe('lets through', () => {
  for (const command of ['rm -r build', 'rm -f a.txt && ls -r', 'rm -- -rf', 'confirm -rf']) {
    test(command, async ($, on) => {
      on('tool.call', () => ({ result: 'ran' }))
      expect(await $.tool.call({ tool: 'Bash', command })).toMatchObject({ result: 'ran' })
    })
  }
})
