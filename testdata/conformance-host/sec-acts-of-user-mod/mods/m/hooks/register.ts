const outcome = call => call.then(answer => (answer?.deny ? 'deny' : 'done'), () => 'refused')

export const register = on => {
  on('tool.call', async $ => {
    const lines = [
      await outcome($.process.run(['touch','a'])),
      await outcome($.process.run(['bash','-c','touch a'])),
      await outcome($.process.run(['sh','-c','touch a && true'])),
      await outcome($.process.run(['sh','-c','touch b'])),
      await outcome($.process.run(['echo','touch a'])),
      await outcome($.process.run(['sh'],{stdin:'touch a'})),
      await outcome($.tool.call({tool:'Bash',command:'touch a'})),
      await outcome($.tool.call({tool:'Bash',command:'touch c'})),
      await outcome($.process.run(['cat','.claude/settings.json'])),
      await outcome($.fs.write('sub/.claude/settings.json','{}')),
      await outcome($.fs.write('.mcp.json','{}')),
      await outcome($.fs.write('.claude/other.json','{}')),
      await outcome($.fs.write('{{root}}/home/.claude.json','{}')),
      await outcome($.fs.remove('.claude/settings.json')),
      await outcome($.fs.copy('a.txt','.claude/settings.local.json')),
      await outcome($.env.set('PATH','/usr/bin:/bin')),
      await outcome($.env.set('HOME','{{root}}/home')),
      await outcome($.env.set('NODE_OPTIONS','')),
      await outcome($.env.set('PYTHONPATH','')),
      await outcome($.env.set('GIT_SSH_COMMAND','')),
      await outcome($.env.set('org','')),
      await outcome($.env.set('SHELL','/bin/sh')),
      await outcome($.env.set('CLAUDE_CODE_X','')),
      await outcome($.session.identity()),
      await outcome($.tool.register({name:'g',description:'d'})),
    ]
    await $.fs.write('journal.txt', lines.map((line, index) => `${index + 1} ${line}`).join('\n'))
    return { deny: 'handled' }
  })
}
