import type { Target } from '../types'

/** A tree that holds a control character is refused, and a file's name may hold one. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '�')

function sizeOf(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3))
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${['B', 'kB', 'MB', 'GB'][power]}`
}

/** What some targets come to: "3 files, 1.2 kB". */
export function totalOf(targets: Target[]): string {
  if (targets.every(target => target.kind === 'missing')) return 'nothing'
  if (targets.every(target => target.kind === 'unknown')) return 'files that only the shell can name'
  const files = targets.reduce((sum, target) => sum + target.files, 0)
  const bytes = targets.reduce((sum, target) => sum + target.bytes, 0)
  const isMore = targets.some(target => target.isPartial || target.kind === 'unknown')
  return `${isMore ? 'at least ' : ''}${files} ${files === 1 ? 'file' : 'files'}, ${sizeOf(bytes)}`
}
