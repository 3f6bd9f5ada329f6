import { test } from 'claude-code/testing'
import { commands } from './support'

test('a call that is still loading the plugins at the end fails the file', ($, on) => {
  void commands($, on)('quick')
})
