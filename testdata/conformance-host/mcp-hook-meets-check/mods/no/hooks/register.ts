export const register = on => {
  on('tool.check', { tool: 'mcp__lab__say' }, async ($, e, next) => {
    await $.fs.write('checked.txt', `${next.origin.plugin} ${next.origin.tier} ${(await next(e)).decision}`)
    return { decision: 'deny', reason: 'no' }
  })
}
