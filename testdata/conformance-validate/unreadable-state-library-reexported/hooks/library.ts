export { read } from 'claude-code'
