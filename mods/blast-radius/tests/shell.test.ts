import { expect, test } from 'claude-code/testing'

import { doomed } from '../hooks/shell'

for (const [script, paths] of [
  ['rm -rf build', ['/w/build']],
  ['rm -f -R a /b', ['/w/a', '/b']],
  ['sudo /bin/rm --recursive --force a', ['/w/a']],
  ['rm -fr -- -odd', ['/w/-odd']],
  [`rm -rf 'my files' "b c" d\\ e 2>/dev/null`, ['/w/my files', '/w/b c', '/w/d e']],
  ['make clean && cd sub; rm -rf out > log', ['/w/sub/out']],
  ['rm \\\n  -rf a', ['/w/a']],
  [`bash -lc 'rm -rf a'`, ['/w/a']],
  ['echo "$(rm -rf a)"', ['/w/a']],
  ['rm -rf "$DIR" ~/x', [undefined, undefined]],
  ['cd $DIR && rm -rf a', [undefined]],
  ['ls | xargs rm -rf', [undefined]],
  ['rm -r a; rm -f b', []],
  ['git commit -m "never rm -rf /"', []],
  ['firm -rf a', []],
] as const) {
  test(script, () => {
    expect(doomed(script, '/w').map(operand => operand.path)).toEqual(paths)
  })
}
