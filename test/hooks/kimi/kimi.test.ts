import { expect, it } from 'vitest';
import { LOG_TAIL_BYTES } from '../../../hooks/shared/log-events.ts';
import { filesIn, read, write } from '../../support/files.ts';
import { sessionOf } from '../../support/replay-agents.ts';
import { createWorld, MINUTE } from '../../support/world.ts';

function kimi() {
  const world = createWorld();
  const dir = `${world.home}/.kimi-code/sessions/wd_shop_1/session_1`;
  const payloadFor = (event) => ({ hook_event_name: event, session_id: 'session_1', cwd: '/code/shop' });
  const { hook, append } = sessionOf(world, 'kimi', payloadFor);
  const log = (type, fields = {}) =>
    append(`${dir}/agents/main/wire.jsonl`, (time) => ({ type, ...fields, time }));
  const say = (text) =>
    log('context.append_loop_event', { event: { type: 'content.part', part: { type: 'text', text } } });
  function prompt() {
    hook('TurnStarted', { origin_kind: 'user', prompt: 'fix it' });
    log('turn.prompt');
  }
  return { world, dir, hook, log, say, prompt };
}

it('follows a session by its hooks alone', async () => {
  const { world, hook } = kimi();
  const states = [];
  for (const event of ['TurnStarted', 'PermissionRequest', 'PermissionResult', 'Interrupt', 'StopFailure']) {
    hook(event, { id: 'approval_1' });
    states.push(...(await world.states()));
  }

  expect(states).toEqual(['working', 'permission', 'working', 'ready', 'error']);
});

it("has the last reply's words, the model in use, and a new title", async () => {
  const { world, dir, log, say, prompt } = kimi();
  const request = { kind: 'loop', model: 'kimi-k3', thinkingEffort: 'high' };
  prompt();
  log('llm.request', request);
  say('Looking.');
  log('llm.request', request);
  say('All ');
  say('fixed.');
  log('turn.ended', { reason: 'completed' });
  write(`${dir}/state.json`, { title: 'My task' });

  expect(await world.only()).toMatchObject({
    message: 'All fixed.',
    model: 'kimi-k3',
    effort: 'high',
    title: 'My task',
    prompt: 'fix it',
  });
});

it.each(['Stop', 'StopFailure', 'Interrupt'])("keeps working after a subagent's %s", async (event) => {
  const { world, hook, prompt } = kimi();
  prompt();

  hook('TurnStarted', { origin_kind: 'system_trigger', origin_name: 'subagent', prompt: 'look' });
  hook(event);

  expect(await world.only()).toMatchObject({ state: 'working', prompt: 'fix it' });
});

it("works while a background agent is out, and shows that agent's request", async () => {
  const { world, hook, log, prompt } = kimi();
  const info = { kind: 'agent', agentId: 'agent-1' };
  const request = { id: 'a', agent_id: 'agent-1', tool_name: 'Bash', tool_input: { command: 'make' } };
  prompt();
  log('task.started', { info });
  hook('PermissionRequest', request);
  log('turn.ended', { reason: 'completed' });
  expect(await world.only()).toMatchObject({ state: 'permission', detail: 'make' });

  hook('PermissionResult', request);
  expect(await world.states()).toEqual(['working']);

  log('task.terminated', { info });
  expect(await world.states()).toEqual(['ready']);
});

it('shows the error of a turn that failed before its first hook started', async () => {
  const { world, hook, log } = kimi();
  log('turn.prompt');
  log('turn.ended', { reason: 'failed', error: { code: 'provider.rate_limit', message: 'Slow down' } });

  hook('TurnStarted', { origin_kind: 'user', prompt: 'fix it' });

  expect(await world.only()).toMatchObject({ state: 'error', reason: 'limit', detail: 'Slow down' });
});

it.each([
  ['Edit', { path: 'a', old_string: 'x', new_string: 'y' }, {}, 'Edit a', '--- a\n+++ a\n@@\n-x\n+y'],
  ['Write', { path: '/code/shop/a', content: 'y' }, {}, 'Write a', '--- a\n+++ a\n@@\n+y'],
  ['ExitPlanMode', {}, { kind: 'plan_review', plan: '# Do it' }, 'Do it', '# Do it'],
  ['mcp__db__run', { sql: 'x' }, {}, 'db: run sql: x', 'db: run\nsql: x'],
])('describes a request for %s', async (tool_name, tool_input, display, detail, text) => {
  const { world, hook } = kimi();

  hook('PermissionRequest', { id: 'a', tool_name, tool_input, display });

  expect(await world.only()).toMatchObject({ detail, request: { text } });
});

it("keeps an open request through any number of subagents' ends", async () => {
  const { world, hook, log, prompt } = kimi();
  prompt();
  hook('PermissionRequest', { id: 'a', tool_name: 'Bash', tool_input: { command: 'make' } });

  for (let count = 0; count < 20; count++) hook('Stop');
  expect(await world.only()).toMatchObject({ state: 'permission', request: { text: 'make' } });

  log('turn.ended', { reason: 'cancelled' });
  expect(await world.states()).toEqual(['ready']);
});

it('follows a new turn after the clock was set back', async () => {
  const { world, hook, log, prompt } = kimi();
  prompt();
  log('turn.ended', { reason: 'completed' });
  world.pass(-10 * MINUTE);

  prompt();
  expect(await world.states()).toEqual(['working']);

  hook('PermissionRequest', { id: 'a' });
  expect(await world.states()).toEqual(['permission']);
});

it('goes by its hooks when the turn is too far back in the log to be read', async () => {
  const { world, hook, log, prompt } = kimi();
  prompt();
  hook('Stop');
  log('turn.ended', { reason: 'completed' });

  log('context.append_message', { text: 'x'.repeat(LOG_TAIL_BYTES) });

  expect(await world.only()).toMatchObject({ reason: 'done' });
});

it("stores nothing of the last prompt that is in the session's state", async () => {
  const { world, dir, prompt } = kimi();
  prompt();
  write(`${dir}/state.json`, { title: 'My task', lastPrompt: 'a long secret' });

  await world.cli('menu');

  expect(filesIn(world.paths.home).filter((file) => read(file).includes('secret'))).toEqual([]);
});

it.each([
  ['manual', 'ready'],
  ['auto', 'working'],
])('works through a compaction that is %s, and is then %s', async (source, state) => {
  const { world, log, prompt } = kimi();
  prompt();
  if (source === 'manual') log('turn.ended', { reason: 'completed' });
  log('full_compaction.begin', { source });
  expect(await world.states()).toEqual(['working']);

  log('full_compaction.complete');
  expect(await world.states()).toEqual([state]);
});
