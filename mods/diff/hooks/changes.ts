import type { EngineInterface } from 'claude-code'

import type { Changed, Changes } from '../types'

const MAX_PATCH = 80_000

type File = Omit<Changed, 'note'> & { renamedFrom: string | null; isBinary: boolean; isUntracked: boolean }

/** A tree that holds a control character is refused. */
export const printable = (text: string): string => text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]/gu, '�')

function noteOn(file: File): string {
  if (file.isUntracked) return 'untracked'
  if (file.isBinary) return 'binary'
  return file.renamedFrom === null ? '' : `was ${file.renamedFrom}`
}

/** Cuts between hunks where it can, since half a hunk does not parse. */
function cut(patch: string): string {
  if (patch.length <= MAX_PATCH) return patch
  const lastHunk = patch.lastIndexOf('\n@@', MAX_PATCH)
  return patch.slice(0, lastHunk > 0 ? lastHunk : MAX_PATCH)
}

/** Reads the uncommitted changes, with the patch of the wanted file or else of the first. */
export async function readChanges($: EngineInterface, wanted: string | undefined): Promise<Changes> {
  const copy = await $.vcs.detect({ path: await $.session.cwd() })
  if (!copy) return { branch: '', files: [], problem: 'This folder is not under version control.' }

  const branch = copy.branch ?? 'no branch'
  const query = { path: copy.root, vcs: copy.vcs, base: 'head' } as const
  const listed = await $.vcs.diff({ ...query, isStatOnly: true })
  if (listed.files === undefined) {
    return { branch, files: [], problem: `The changes could not be read: ${listed.unknown ?? 'no reason given'}` }
  }
  const files: Changed[] = listed.files.map((file: File) => ({
    path: file.path,
    added: file.added,
    removed: file.removed,
    note: noteOn(file),
  }))
  const picked = (files.find(file => file.path === wanted) ?? files[0])?.path
  if (picked === undefined) return { branch, files, problem: 'No uncommitted changes.' }

  const patch = (await $.vcs.diff({ ...query, paths: [picked] })).files?.[0]?.patch
  return { branch, files, picked, patch: patch && printable(cut(patch)) }
}
