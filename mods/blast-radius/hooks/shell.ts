// Enough of the shell's grammar to find an rm -rf. It errs towards finding one,
// and is a seat belt, not a sandbox: a script can delete without saying rm.

/** An operand of rm. `path` is absent when only the shell can work it out. */
export type Operand = { name: string; path?: string; isGlob: boolean }

type Word = { text: string; isGlob: boolean; isComputed: boolean }

const TOKEN = /\d*[<>]+&?\s*[^\s;&|()]*|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s;&|()<>'"\\])+|[;&|()\n]/gs
const QUOTED = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs
const RM = /(^|[/`])rm$/

function wordOf(token: string): Word {
  const bare = token.replace(QUOTED, '')
  return {
    text: token.replace(QUOTED, (_, single, double, escaped) => single ?? double ?? escaped),
    isGlob: /[*?]/.test(bare),
    isComputed: /[$`]/.test(token.replace(/'[^']*'/g, '')) || /^~|[[{]/.test(bare),
  }
}

/** The words of each simple command, less redirections. */
function commandsOf(script: string): Word[][] {
  const commands: Word[][] = [[]]
  for (const [token] of script.replaceAll('\\\n', '').matchAll(TOKEN)) {
    if (/^[;&|()\n]$/.test(token)) commands.push([])
    else if (!/^\d*[<>]/.test(token)) commands.at(-1)?.push(wordOf(token))
  }
  return commands
}

function resolve(word: Word | undefined, folder: string | undefined): string | undefined {
  if (word === undefined || word.isComputed) return undefined
  if (word.text.startsWith('/')) return word.text
  return folder && `${folder}/${word.text}`
}

/** The operands of an rm with these arguments, if it is both recursive and forced. */
function forcedOperands(words: Word[]): Word[] | undefined {
  const end = words.findIndex(word => word.text === '--')
  const isFlag = (word: Word, i: number): boolean => word.text.startsWith('-') && (end < 0 || i <= end)
  const has = (flag: RegExp): boolean => words.some((word, i) => isFlag(word, i) && flag.test(word.text))
  if (!has(/^-\w*[rR]|^--r/) || !has(/^-\w*f|^--f/)) return undefined
  return words.filter((word, i) => !isFlag(word, i))
}

/** What each rm -rf of a script that starts in `cwd` is given. */
export function doomed(script: string, cwd: string | undefined): Operand[] {
  const found: Operand[] = []
  let folder = cwd
  for (const words of commandsOf(script)) {
    const program = words[0]?.text
    if (program === 'cd' || program === 'pushd') folder = resolve(words[1], folder)
    words.forEach((word, i) => {
      const isScript = program === 'eval' || /^-\w*c$/.test(words[i - 1]?.text ?? '') || word.text.includes('$(')
      if (isScript && /\s/.test(word.text)) found.push(...doomed(word.text, folder))
    })
    const at = words.findIndex(word => RM.test(word.text))
    const operands = at < 0 ? undefined : forcedOperands(words.slice(at + 1))
    if (operands?.length === 0) found.push({ name: 'what it is handed', isGlob: false })
    for (const word of operands ?? []) found.push({ name: word.text, path: resolve(word, folder), isGlob: word.isGlob })
  }
  return found
}
