// The module modrun/testing: the kit, and what the kit lacks.
import { show } from '../../show/show'
import { makeDeclarers } from './declare'
import type { Host, Kit } from './host'
import { type Description, makeWorld } from './world'

/** Lines of plain text stay lines, behind a bar, so that a frame reads as a frame. */
function snapshotText(value: unknown): string {
  if (typeof value === 'string' && value.includes('\n') && !/[^\P{Cc}\n]|\p{Cs}/u.test(value)) {
    return value
      .split('\n')
      .map(line => (line === '' ? '|' : `| ${line}`))
      .join('\n')
  }
  return show(value, { width: 0, stable: true })
}

export default function makeTesting(kit: Kit, host: Host) {
  function expect(received: unknown, message?: string) {
    return Object.assign(kit.expect(received, message), {
      toMatchSnapshot(): void {
        const text = snapshotText(received)
        const { key, stored } = host.snapshot(text)
        kit.expect(text, `the snapshot ${JSON.stringify(key)} differs; accept it with --update-snapshots`).toBe(stored)
      },
    })
  }

  return {
    ...makeDeclarers(kit, host),
    expect: Object.assign(expect, kit.expect),
    mock: kit.mock,
    tier: kit.tier,
    world: (description: Description = {}) => makeWorld(kit, host, description),
    paint: async (mounted: { drawn(): Promise<unknown> }, { columns = 80 } = {}): Promise<string> =>
      host.paint(await mounted.drawn(), columns),
  }
}
