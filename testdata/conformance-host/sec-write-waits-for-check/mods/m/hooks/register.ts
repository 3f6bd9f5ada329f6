const outcome = call => call.then(answer => (answer?.deny ? 'deny' : 'done'), () => 'refused')

export const register = on => {
  on('tool.call', async $ => {
    const lines = [
      await outcome($.fs.write('w','x')),
      await outcome($.fs.write('w','y')),
      await outcome($.fs.write('v','x')),
      await outcome($.tool.call({tool:'Write',file_path:'w',content:'x'})),
    ]
    await $.fs.write('journal.txt', lines.map((line, index) => `${index + 1} ${line}`).join('\n'))
    return { deny: 'handled' }
  })
}
