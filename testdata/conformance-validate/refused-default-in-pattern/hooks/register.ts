export const register = on => { on('command.run', ($, { args = '' }) => ({ text: 'x' })) }
