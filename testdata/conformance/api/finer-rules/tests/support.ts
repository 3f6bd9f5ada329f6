export const BASH = { tool: 'Bash', command: 'ls', tool_use_id: 'toolu_1' }
export const TURN = { turnId: 't1' }

/** The options of a test with one inline plugin, named other. */
export const other = (register: (on: any) => void, tier = 'user') => ({ plugins: [{ name: 'other', register, tier }] })
