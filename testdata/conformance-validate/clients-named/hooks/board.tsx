export const ROWS = 3

export function Board() {
  return null
}
