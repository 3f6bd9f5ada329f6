export const SPINNER = { word: 'Baking', message: null, suffix: '…', mode: 'thinking' }
