import * as other from './other'
import { unused } from './other'

type Nothing = { here: true }

export function sign(n: number): string { // f3
  if (n > 0) return 'größer' // s3 b2 b1 s2
  else if (n < 0) { // s1 b0 b1
    return 'less' // s0
  }
  return n === 0 ? 'zero' : 'NaN' // s1 b1 b0
}
for (const n of [1, 2, 0]) sign(n) // s1 s3

const pick = (a?: string, b?: string) => a ?? (b || 'none') // s1 f1 s1 b1 b1 b0
pick(undefined, 'b') // s1

outer: for (let i = 0; i < 2; i++) { // s1
  switch (i) { // s2 b1 b0 b1
    case 0:
      continue outer // s1
    case 5:
    default:
      break // s1
  }
}

class Box { // s1
  size = 1
  grow() { // f1
    try { // s1
      return this.size + 1 // s1
    } catch {
      return 0 // s0
    }
  }
}
new Box().grow() // s1

async function* two() { // f1
  yield 1 // s1
  yield 2 // s1
}
for await (const n of two()) { // s1 s2
  other.keep(n) // s2
}
Object.keys(other) // s1
