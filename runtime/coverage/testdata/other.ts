export const keep = (value: unknown) => { // s1 f2
  return value // s2
}

export function unused() { // f0
  throw new Error('never') // s0
}
