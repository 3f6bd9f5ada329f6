export const register = on => { on('command.run', ($, { origin: { kind = '' } }) => ({ text: 'x' })) }
