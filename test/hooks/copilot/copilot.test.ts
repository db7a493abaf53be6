import { expect, it } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { handleHook } from '../../../hooks/run-hook.ts';
import { LOG_TAIL_BYTES } from '../../../hooks/shared/log-events.ts';
import { filesIn, read, write } from '../../support/files.ts';
import { sessionOf, stamp } from '../../support/replay-agents.ts';
import { createWorld, SECOND } from '../../support/world.ts';

async function copilot(process = {}) {
  const world = createWorld();
  await world.cli('install', '--agents', 'copilot');
  const dir = `${world.home}/.copilot/session-state/one`;
  const file = `${dir}/events.jsonl`;
  const payloadFor = () => ({ sessionId: 'one', cwd: '/code/shop', timestamp: world.now });
  const { pid, hook, append } = sessionOf(world, 'copilot', payloadFor, process);
  const log = (type, data = {}, agentId?) =>
    append(file, (now) => ({ type, data, agentId, timestamp: new Date(now).toISOString() }));
  const session = {
    world,
    dir,
    pid,
    hook,
    log,
    prompt(prompt = 'fix it') {
      hook('userPromptSubmitted', { prompt });
      log('user.message', { content: prompt });
      log('assistant.turn_start');
    },
    reply(content) {
      log('assistant.message', { content, toolRequests: [] });
      log('assistant.turn_end');
    },
    /** Returns a function that cuts the log back to what it is now. */
    checkpoint() {
      const text = read(file);
      return () => stamp(world, write(file, text));
    },
    /** What Copilot writes at launch, before any hook. */
    open(workspace = 'cwd: /code/shop\n', owner = pid) {
      write(`${world.home}/.copilot/open-sessions-state.json`, { one: { working: false } });
      write(`${dir}/workspace.yaml`, workspace);
      stamp(world, write(`${dir}/inuse.${owner}.lock`, `${owner}`));
    },
  };
  return session;
}

it('has a row from its launch, and follows a session that has no hooks through its log', async () => {
  const { world, open, log, reply } = await copilot();
  open();
  expect(await world.only()).toMatchObject({ agent: 'copilot', state: 'ready', project: 'shop' });

  log('user.message', { content: 'fix it' });
  expect(await world.only()).toMatchObject({ state: 'working', prompt: 'fix it' });

  reply('Done. Shall I push?');
  expect(await world.only()).toMatchObject({ reason: 'done', asksYou: true });
});

it('gives no row to a lock whose process is gone, or whose pid is now another program', async () => {
  const { world, open } = await copilot();
  open(undefined, 4242);
  expect(await world.sessions()).toEqual([]);

  world.pass(60 * SECOND);
  world.spawn({ pid: 4242, name: 'vim' });
  expect(await world.sessions()).toEqual([]);
});

it('does not show the dialog that an earlier process of the session was killed at', async () => {
  const { world, open, log } = await copilot();
  log('permission.requested', { requestId: 'r', permissionRequest: { kind: 'read', path: '/etc' } });
  world.pass(SECOND);

  open();

  expect(await world.states()).toEqual(['ready']);
});

it('keeps one row through its hooks, and none after its end although the lock is still there', async () => {
  const { world, open, prompt, hook } = await copilot();
  open();
  prompt();
  expect(await world.states()).toEqual(['working']);

  hook('sessionEnd');
  expect(await world.sessions()).toEqual([]);
});

it.each([
  [`name: 'My: "task"'`, 'My: "task"'],
  ['name: 2024', '2024'],
  ['name: >-\r\n  Fix the\r\n  login', 'Fix the login'],
  ['name: [', null],
])('takes its title from %j', async (line, title) => {
  const { world, open, prompt } = await copilot();
  open(`cwd: /code/shop\n${line}\n`);
  prompt();

  expect(await world.only()).toMatchObject({ title });
});

it('is ready, and not done again, after an Esc that cuts the turn out of the log', async () => {
  const { world, prompt, reply, hook, checkpoint } = await copilot();
  prompt();
  reply('Done.');
  hook('agentStop');
  const cut = checkpoint();
  prompt('oops');
  world.pass(400);
  expect(await world.states()).toEqual(['working']);

  cut();
  expect(await world.only()).toMatchObject({ state: 'ready', reason: null });

  prompt('again');
  expect(await world.states()).toEqual(['working']);
});

it("stays working while another tool's slow hook keeps the prompt out of the log", async () => {
  const { world, hook, log } = await copilot();
  hook('userPromptSubmitted', { prompt: 'fix it' });
  world.pass(5 * SECOND);
  expect(await world.states()).toEqual(['working']);

  log('hook.start', { hookType: 'userPromptSubmitted' });
  expect(await world.states()).toEqual(['working']);
});

it('shows a request from its hook alone, until the log says that it was answered', async () => {
  const { world, prompt, hook, log } = await copilot();
  prompt();
  const timestamp = world.now;
  const notification = { notification_type: 'permission_prompt', message: 'Run command: make secret' };
  hook('notification', notification);
  expect(await world.only()).toMatchObject({ state: 'permission', request: { text: 'make secret' } });

  log('permission.completed', { requestId: 'r' });
  hook('notification', { ...notification, timestamp });
  expect(await world.states()).toEqual(['working']);

  world.pass(5 * SECOND);
  await world.cli('menu');
  expect(filesIn(world.paths.home).filter((file) => read(file).includes('make secret'))).toEqual([]);
});

const DIFF =
  '\ndiff --git a/code/shop/a b/code/shop/a\ncreate file mode 100644\n--- a/dev/null\n+++ b/code/shop/a\n';

it.each([
  [
    { kind: 'write', fileName: '/code/shop/a', diff: `${DIFF}@@ -1,0 +1,1 @@\n+hi\n` },
    'Write a',
    { text: '--- a\n+++ a\n@@ -1,0 +1,1 @@\n+hi', change: { added: 1, removed: 0, effect: 'createsFile' } },
  ],
  [{ kind: 'shell', fullCommandText: 'a\nb', requestSandboxBypass: true }, 'a ↵ b', { leavesSandbox: true }],
  [{ kind: 'url', url: 'https://example.com' }, 'Fetch https://example.com', { kind: 'tool' }],
  [
    { kind: 'mcp', serverName: 'db', toolName: 'db-run', args: { sql: 'x' } },
    'db: run sql: x',
    { kind: 'mcp' },
  ],
  [{ kind: 'memory', toolCallId: 'c', fact: 'x' }, 'memory fact: x', { text: 'memory\nfact: x' }],
])('describes the request %j', async (permissionRequest, detail, request) => {
  const { world, prompt, log } = await copilot();
  prompt();

  log('permission.requested', { requestId: 'request-1', permissionRequest });

  const { board } = await readBoard(world.system());
  expect(board.sessions).toMatchObject([{ state: 'permission', detail, request }]);
});

it('shows a plan, and a form with several fields', async () => {
  const { world, prompt, log } = await copilot();
  const start = (toolCallId, toolName, input) =>
    log('tool.execution_start', { toolCallId, toolName, arguments: input });
  prompt();
  start('call_1', 'exit_plan_mode', { summary: '# Plan\n- do it' });
  expect(await world.only()).toMatchObject({ reason: 'plan', request: { text: '# Plan\n- do it' } });

  log('tool.execution_complete', { toolCallId: 'call_1' });
  const properties = { db: { oneOf: [{ title: 'Postgres' }] }, parts: { items: { enum: ['API', 'Web'] } } };
  start('call_2', 'ask_user', { message: 'How?', requestedSchema: { properties } });
  expect(await world.only()).toMatchObject({
    detail: 'How?',
    request: { text: 'How?\ndb\n  ○ Postgres\n\nparts\n  ☐ API\n  ☐ Web' },
  });
});

it("is blocked by a background agent's request after its own turn, and not by the agent's error", async () => {
  const { world, prompt, reply, log } = await copilot();
  prompt();
  log('subagent.started', { executionMode: 'background' }, 'scout');
  log('permission.requested', { requestId: 'r', permissionRequest: { kind: 'read', path: '/a' } }, 'scout');
  reply('It is on its way.');
  expect(await world.states()).toEqual(['permission']);

  log('permission.completed', { requestId: 'r' }, 'scout');
  log('session.error', { message: 'boom' }, 'scout');
  expect(await world.states()).toEqual(['working']);

  log('subagent.failed', {}, 'scout');
  expect(await world.states()).toEqual(['ready']);
});

it('keeps working through a tool result that is too long to read', async () => {
  const { world, prompt, log } = await copilot();
  prompt();
  world.pass(SECOND);

  log('tool.execution_complete', { result: 'x'.repeat(LOG_TAIL_BYTES) });

  expect(await world.states()).toEqual(['working']);
});

it("shows an MCP server's form until all of the reply's calls have ended", async () => {
  const { world, prompt, hook, log } = await copilot();
  prompt();
  hook('notification', { notification_type: 'elicitation_dialog' });
  log('tool.execution_complete', { toolCallId: 'other' });
  log('assistant.turn_end', {}, 'scout');
  expect(await world.states()).toEqual(['waiting']);

  log('assistant.turn_end');
  expect(await world.states()).toEqual(['working']);
});

it("begins no turn for a background agent's notification", async () => {
  const { world, prompt, reply, hook, log } = await copilot();
  prompt();
  log('subagent.started', { executionMode: 'background' }, 'scout');
  reply('It is on its way.');
  hook('notification', { notification_type: 'permission_prompt', message: 'Run command: make' });

  log('subagent.completed', { cancelled: true }, 'scout');

  expect(await world.states()).toEqual(['ready']);
});

it('is ready when another hook has refused its prompt', async () => {
  const { world, hook, log } = await copilot();
  hook('userPromptSubmitted', { prompt: 'fix it' });

  log('hook.end', { hookType: 'userPromptSubmitted', output: { decision: 'block' } });

  expect(await world.states()).toEqual(['ready']);
});

it('is not done while Copilot says that it works on, unless its log stays quiet', async () => {
  const { world, prompt, reply, hook, log } = await copilot();
  write(`${world.home}/.copilot/open-sessions-state.json`, { one: { working: true } });
  prompt();
  reply('So far.');
  hook('agentStop');
  expect(await world.states()).toEqual(['working']);

  log('hook.start', { hookType: 'agentStop' });
  world.pass(10 * SECOND);
  expect(await world.states()).toEqual(['working']);

  log('hook.end', { hookType: 'agentStop' });
  world.pass(3 * SECOND);
  expect(await world.only()).toMatchObject({ reason: 'done', message: 'So far.' });
});

it("shows the user's own words in plan mode, and works through /compact", async () => {
  const { world, hook, log, reply } = await copilot();
  hook('userPromptSubmitted', { prompt: '[[PLAN]] I want to create a plan. My request: fix it' });
  log('user.message', { content: 'fix it' });
  reply('Done.');

  log('session.compaction_start', { trigger: 'manual' });
  expect(await world.only()).toMatchObject({ state: 'working', prompt: 'fix it' });

  log('session.compaction_complete', { trigger: 'manual' });
  expect(await world.states()).toEqual(['ready']);
});

it("remembers its project's terminal once a hook has named it", async () => {
  const { world, open, prompt } = await copilot({ env: { TERM: 'xterm-kitty' } });
  open();
  await world.cli('menu');

  prompt();
  await world.cli('menu');

  expect(JSON.parse(read(world.paths.projects)).projects).toMatchObject([
    { terminal: { TERM: 'xterm-kitty' } },
  ]);
});

it('hides copilot -p', async () => {
  const { world, prompt } = await copilot({ argv: ['copilot', '-p', 'fix it'] });

  prompt();

  expect(await world.sessions()).toEqual([]);
});

it.each([
  ['from Copilot', { timestamp: '2026-01-01' }, { COPILOT_CLI: '1' }, 0],
  [
    'from a Copilot that Claude Code started',
    { timestamp: 1 },
    { COPILOT_CLI: '1', CLAUDE_CODE_ENTRYPOINT: 'cli' },
    0,
  ],
  ['from a Claude Code that Copilot started', {}, { COPILOT_CLI: '1', CLAUDE_CODE_ENTRYPOINT: 'cli' }, 1],
  ['from a Claude Code that dates its payloads', { timestamp: 1 }, { CLAUDE_CODE_ENTRYPOINT: 'cli' }, 1],
])("counts Claude Code's hook %s as it should", async (_, fields, env, rows) => {
  const world = createWorld();
  const payload = { hook_event_name: 'UserPromptSubmit', session_id: 'one', prompt: 'go', ...fields };

  handleHook('claude', { payload, at: world.now, parentPid: world.spawn() }, world.system(env));

  expect(await world.sessions()).toHaveLength(rows);
});
