export const register = on => {
  on('tool.call', { tool: 'Bash' }, async ($, e, next) => {
    const { content, isError } = await $.mcp.call('lab', 'say', { note: 'called', reply: 'hello' })
    const absent = await $.mcp.call('absent', 'say').then(() => 'answered', () => 'rejected')
    await $.fs.write('got.txt', `${content[0].text} ${isError} ${absent}`)
    return next(e)
  })
}
