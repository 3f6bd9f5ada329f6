const provider = { plugin: 'engine', tier: 'core' }
const origin = { kind: 'composer' }
const row = { role: 'user', text: 'hi', toolUses: [] }
const call = { tool: 'Bash', command: 'ls', tool_use_id: 't1', agentId: 'a1', consent: 'c' }
const ran = {
  result: 'ran',
  text: 'x',
  ref: 1,
  context: ['c'],
  isError: true,
  isEnd: true,
  content: [{ type: 'text', text: 'x' }],
}
const files = [{ path: '/w/CLAUDE.md', kind: 'project', content: 'Be brief.' }]
const envelope = {
  session_id: 's',
  transcript_path: '/t',
  cwd: '/w',
  prompt_id: 'p',
  permission_mode: 'default',
  agent_id: 'a',
  agent_type: 't',
  effort: { level: 'low' },
  model: 'm',
  context_window: { context_window_size: 1 },
  hook_event_name: 'Stop',
}

/** For each event: an input with every field, and each kind of answer. */
export const SAMPLES: Record<string, any[]> = {
  'tool.call': [call, ran, { deny: 'no' }],
  'tool.run': [call, ran, { deny: 'no' }],
  'tool.check': [
    { tool: 'Bash', input: { a: 1 }, tool_use_id: 't1', agentId: 'a1', ceiling: 'ask', isReadOnly: true },
    { decision: 'ask', reason: 'r', rule: 'r', hook: 'h', setting: 's', ceiling: 'ask' },
  ],
  'tool.judge': [
    { tool: 'Bash', input: { a: 1 }, tool_use_id: 't1', agentId: 'a1' },
    { decision: 'deny', reason: 'r' },
  ],
  'tool.describe': [
    { tool: 'Bash', description: 'd', provider, isDeferred: true },
    { description: 'd', isDeferred: true },
  ],
  'tool.offer': [
    { tool: 'Bash', provider, for: 'list', agentId: 'a1' },
    { isOffered: true, reason: 'r' },
  ],
  'command.run': [
    { command: 'c', args: 'a', origin, presentation: { isFullscreen: false, columns: 80 } },
    { text: 't', context: ['c'], isTextDisplayOnly: true, exitCode: 1, ref: 1 },
  ],
  'command.describe': [
    { command: 'c', description: 'd', argumentHint: 'h', isHidden: false, immediate: false, provider },
    { description: 'd', argumentHint: 'h', isHidden: false },
  ],
  'config.set': [{ key: 'k', value: 'v', previous: 'p', provider, origin }, { value: 'v' }, { deny: 'no' }],
  'config.describe': [
    { key: 'k', label: 'l', description: 'd', isHidden: false, provider },
    { label: 'l', description: 'd', isHidden: false },
  ],
  'prompt.submit': [
    {
      text: 't',
      command: { name: 'c', args: '' },
      isMeta: true,
      attachments: [{ type: 'image' }],
      context: ['c'],
      turnId: 't1',
      wait: false,
      origin,
    },
    { text: 't', context: ['c'] },
    { drop: 'no' },
  ],
  'prompt.fill': [
    { text: 't', mode: 'replace', cursor: 1, decorations: [{ start: 0, end: 1 }], origin },
    { isFilled: false, refusal: 'dialog' },
  ],
  'prompt.suggest': [{ text: 't', origin }, { isShown: true }],
  'prompt.edit': [
    { origin, key: { key: 'c' }, text: 'abc', cursor: 1, start: 1, end: 2, inputText: 'c' },
    { text: 't', cursor: 1, decorations: [{ start: 0, end: 1 }] },
  ],
  'prompt.change': [
    { text: 't', cursor: 1, origin },
    { text: 't', decorations: [{ start: 0, end: 1 }] },
  ],
  'prompt.autocomplete': [{ text: 't', cursor: 1, token: 't', start: 0 }, { suggestions: [{ text: 't' }] }],
  'prompt.section': [{ name: 'n', text: 't' }, { text: 't' }],
  'prompt.context': [
    { blocks: [{ name: 'claudeMd', text: 't' }], instructionFiles: files },
    { blocks: [{ name: 'claudeMd', text: 't' }], instructionFiles: files },
  ],
  'prompt.compose': [
    { model: 'm', promptModel: 'm', surfaces: ['terminal'], tools: ['Bash'], outputStyle: null, traits: ['t'] },
    { sections: [{ id: 'i', text: 't', scope: 'shared' }] },
  ],
  'prompt.attachment': [{ type: 't', text: 't', origin, agentId: 'a1', detail: { a: 1 } }, { text: 't' }],
  'prompt.mention': [
    { mention: 'm', path: '/w/m', agentId: 'a1', offset: 1, limit: 1 },
    { type: 'file', context: ['c'] },
    { deny: 'no' },
  ],
  'skill.prompt': [
    {
      skill: 's',
      text: 't',
      frontmatter: { a: 1 },
      source: 'plugin',
      pluginName: 'p',
      path: '/p',
      frontmatterProblem: 'f',
    },
    { text: 't' },
  ],
  'attribution.text': [{ kind: 'commit', text: 't' }, { text: 't' }],
  'agent.offer': [{ agent: 'a', description: 'd', source: 's', provider, agentId: 'a1' }, { isOffered: true }],
  'agent.spawn': [
    {
      tool_use_id: 't1',
      prompt: 'p',
      description: 'd',
      subagentType: 's',
      provider,
      model: 'm',
      parentModel: 'm',
      parentAgentId: 'a',
      permissionMode: 'default',
      background: false,
      fork: false,
      name: 'n',
      cwd: '/w',
    },
    { model: 'm' },
    { deny: 'no' },
  ],
  'agent.report': [
    { agentId: 'a1', subagentType: 's', provider, status: 'completed', text: 't', parentAgentId: 'a' },
    { text: 't' },
    { consumed: 'no' },
  ],
  'session.start': [{ cwd: '/w', surface: 'terminal', isInteractive: true }, { cwd: '/w' }],
  'session.end': [{ reason: 'clear', sessionId: 's', resume: { id: 's' } }, { sessionId: 's' }],
  'session.attach': [{ surface: 'mobile', clientId: 'c', viewport: { columns: 1 } }, { clientId: 'c' }],
  'session.detach': [{ surface: 'mobile', clientId: 'c', reason: 'end' }, { clientId: 'c' }],
  'session.measure': [
    { context: { window: 1 }, rateLimits: [], cost: { usd: 1 }, changed: ['context'] },
    { changed: ['context'] },
  ],
  'session.stop': [{ isTurnRunning: true, source: 'user' }, { isTurnRunning: true }],
  'session.state': [{ status: 'waiting', waitingFor: 'w' }, { status: 'waiting' }],
  'session.receive': [{ origin, text: 't', event: { kind: 'k' }, agentId: 'a1' }, { text: 't' }, { consumed: 'no' }],
  'session.send': [
    { to: 'a', text: 't', origin, agentId: 'a1' },
    { isDelivered: false, reason: 'r' },
    { isDelivered: true },
  ],
  'session.compact': [
    { trigger: 'auto', instructions: 'i', messages: [row], agentId: 'a1' },
    { messages: [row], tokensBefore: 1, tokensAfter: 1 },
    { skip: 'no' },
  ],
  'session.load': [{ id: 's', messages: [row] }, { skip: 'no' }],
  'session.append': [
    {
      message: { type: 'user', role: 'user', content: [{ type: 'text', text: 't' }] },
      door: 'prompt',
      origin,
      uuid: 'u',
      agentId: 'a1',
    },
    { message: { type: 'user', role: 'user', content: [{ type: 'text', text: 't' }] }, uuid: 'u' },
    { deny: 'no' },
  ],
  'turn.start': [{ text: 't', turnId: 't1', agentId: 'a1' }, { turnId: 't1' }],
  'turn.complete': [
    {
      answer: 'a',
      durationMs: 1,
      isAborted: false,
      turnId: 't1',
      reason: 'answer',
      agentId: 'a1',
      usage: { model: 'm' },
    },
    { text: 't', usage: { model: 'm' } },
  ],
  'vcs.detect': [
    { path: '/w' },
    { vcs: 'git', root: '/w', mainRoot: '/w', revision: 'r', branch: 'b', defaultBranch: 'b', remote: 'r' },
  ],
  'vcs.diff': [{ path: '/w', vcs: 'git', base: 'head' }, { base: 'b', files: [] }, { unknown: 'no' }],
  'vcs.isolate': [
    { name: 'n', from: '/w', for: 'agent', base: 'head' },
    { path: '/w', vcs: 'git', branch: 'b', revision: 'r' },
    { deny: 'no' },
  ],
  'vcs.status': [
    { path: '/w' },
    { changes: [{ path: 'a', state: 'added' }], unpublished: 0, revision: 'r' },
    { unknown: 'no' },
  ],
  'vcs.release': [
    { path: '/w', name: 'n', vcs: 'git', isDiscard: false, reason: 'done' },
    { isReleased: true },
    { kept: 'no' },
  ],
  'ui.tip': [{ candidates: [{ id: 'a' }] }, { id: 'mine', text: 't', label: 'l' }, { id: 'a' }],
  'ui.offer': [{ kind: 'upsell', place: 'toast', id: 'max' }, { isShown: true }],
  'ui.scroll': [
    { component: 'Pane', requestId: 'r', offset: 1, by: 1, bodyRows: 1, contentRows: 1, origin, pointer: { x: 1 } },
    {},
    { deny: 'no' },
  ],
  'ui.focus': [{ component: 'Pane', requestId: 'r', element: 'e', origin }, {}, { deny: 'no' }],
  'classic.Stop': [
    { ...envelope, stop_hook_active: true },
    {
      block: 'b',
      preventContinuation: true,
      stopReason: 's',
      additionalContext: ['c'],
      sessionTitle: 's',
      suppressOriginalPrompt: true,
      initialUserMessage: 'i',
      watchPaths: ['/w'],
      reloadSkills: true,
      permissionDecision: 'ask',
      permissionDecisionReason: 'r',
      decision: { behavior: 'allow' },
      retry: true,
      displayContent: 'd',
      worktreePath: '/w',
    },
  ],
}
