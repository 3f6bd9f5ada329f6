import { expect, test } from 'claude-code/testing'

for (const [title, format] of [
  ['@@ -1,1 +1,2 @@\n+a\n+b', 'diff'],
  ['@@ -1,2 +1 @@\n-a\n-b', 'diff'],
  ['@@ -1 +1 @@', 'diff'],
  ['@@ -1,1 +1,2 @@\n+a\n+b\n', undefined],
  ['@@ -1,2 +1,2 @@\n-a\n+b', undefined],
  ['@@ -1 +1 @@\n@@ -1 +1 @@\n-a\n+b', undefined],
]) {
  test(`${JSON.stringify(title)} is ${format ?? 'no diff'}`, async $ => {
    const ui = await $.ui.mount({ plugin: 'hunks', surface: 'terminal', component: 'Pane', props: { title } })
    expect((await ui.drawn()).props.format).toBe(format)
  })
}
