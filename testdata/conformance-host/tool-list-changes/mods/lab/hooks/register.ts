import type { Register } from 'claude-code'

export const register: Register = on => {
  on('tool.list', async ($, e, next) => {
    const { value } = await next(e)
    return { value: [...value.filter(tool => tool.name !== 'Bash'), { name: 'Greet', description: 'Greets', mcp: false }] }
  })
  on('tool.offer', { tool: 'Read' }, () => ({ isOffered: false }))
  on('tool.run', { tool: 'Greet' }, () => ({ result: '@@hello@@' }))
}
