import fs from 'node:fs';
import { expect, it } from 'vitest';
import { write } from '../../support/files.ts';
import { sessionOf } from '../../support/replay-agents.ts';
import { createWorld, SECOND } from '../../support/world.ts';

const COMMAND = { tool_name: 'run_shell_command', tool_input: { command: 'make' } };

function qwen() {
  const world = createWorld();
  const project = `${world.home}/.qwen/projects/shop`;
  const transcript_path = `${project}/chats/one.jsonl`;
  const payloadFor = (event) => ({
    hook_event_name: event,
    session_id: 'one',
    cwd: '/code/shop',
    transcript_path,
  });
  const { pid, hook, append } = sessionOf(world, 'qwen', payloadFor, {
    env: { TERM: 'xterm' },
    hasTerminal: true,
  });
  const registration = write(`${world.home}/.qwen/sessions/${pid}.json`, {});
  const log = (type, fields = {}) =>
    append(transcript_path, (now) => ({ type, ...fields, timestamp: new Date(now).toISOString() }));
  const idle = () => hook('Notification', { notification_type: 'idle_prompt' });
  const apiError = () =>
    log('system', {
      systemPayload: {
        uiEvent: { 'event.name': 'qwen-code.api_error', error_message: '429 no', prompt_id: 'one########0' },
      },
    });
  hook('UserPromptSubmit', { prompt: 'fix it, with files', submitted_prompt: 'fix it' });
  return { world, project, pid, registration, hook, log, idle, apiError };
}

it('stays done however often it says that its prompt is free', async () => {
  const { world, hook, idle } = qwen();
  hook('Stop', { last_assistant_message: 'Fixed.' });
  const done = await world.only();

  for (let count = 0; count < 40; count++) idle();

  expect(await world.only()).toMatchObject({ reason: 'done', since: done.since, prompt: 'fix it' });
});

it('files an error under the session, though a helper process runs that hook', async () => {
  const { world, pid, hook, idle } = qwen();
  const helper = world.spawn({ name: 'node', parent: pid });
  idle();

  hook('StopFailure', { error: 'server_error', error_details: 'boom' }, helper);
  world.processes.delete(helper);

  expect(await world.only()).toMatchObject({ state: 'error', reason: 'server', detail: 'boom' });
});

it('shows an error as soon as the prompt is free, and not while it tries again', async () => {
  const { world, idle, apiError } = qwen();
  apiError();
  expect(await world.states()).toEqual(['working']);

  idle();
  expect(await world.only()).toMatchObject({ state: 'error', reason: 'limit' });
});

it('takes Esc between two attempts for no error', async () => {
  const { world, idle, apiError } = qwen();
  apiError();
  world.pass(0.8 * SECOND);

  idle();

  expect(await world.states()).toEqual(['ready']);
});

it('leaves the board with its registration, while its process lingers', async () => {
  const { world, registration } = qwen();
  expect(await world.states()).toEqual(['working']);

  fs.rmSync(registration);

  expect(await world.sessions()).toEqual([]);
});

it('works again when another hook has refused its Stop', async () => {
  const { world, hook, log } = qwen();
  hook('Stop');

  log('assistant', { model: 'qwen4' });
  log('system', { subtype: 'custom_title', systemPayload: { customTitle: 'My task' } });

  expect(await world.only()).toMatchObject({ state: 'working', model: 'qwen4', title: 'My task' });
});

it("shows a subagent's request until that subagent goes on or ends", async () => {
  const { world, hook } = qwen();
  for (const event of ['PreToolUse', 'SubagentStop']) {
    hook('PermissionRequest', { ...COMMAND, agent_id: 'scout' });
    hook('PreToolUse', { agent_id: 'other' });
    expect(await world.states()).toEqual(['permission']);

    hook(event, { agent_id: 'scout' });
    expect(await world.states()).toEqual(['working']);
  }
});

it('works while a background agent is out, whose requests open no dialog', async () => {
  const { world, project, hook, log, idle } = qwen();
  write(`${project}/subagents/one/agent-scout.meta.json`, { isBackgrounded: true });
  hook('PermissionRequest', { ...COMMAND, agent_id: 'scout' });
  hook('Stop', { background_tasks: [{ id: 'scout', status: 'running' }] });
  idle();
  expect(await world.states()).toEqual(['working']);

  log('user', { subtype: 'notification', message: { parts: [{ text: '<task-id>scout</task-id>' }] } });
  expect(await world.states()).toEqual(['working']);

  idle();
  expect(await world.states()).toEqual(['ready']);
});

it('gives its row to the conversation that /resume opens, though the first reports no end', async () => {
  const { world, hook } = qwen();
  hook('Stop');

  hook('SessionStart', { session_id: 'two', source: 'resume' });
  expect(await world.only()).toMatchObject({ id: 'two' });

  hook('SessionStart', { source: 'resume' });
  expect(await world.only()).toMatchObject({ id: 'one' });
});

it.each([14, 15, 16])('notices Esc in a scheduled turn after %i others', async (turns) => {
  const { world, hook, log, idle } = qwen();
  for (let count = 0; count < turns; count++) hook('Stop');
  log('user', { subtype: 'cron' });

  idle();

  expect(await world.states()).toEqual(['ready']);
});

it.each([
  ['a goal', ({ log }) => log('user', { subtype: 'goal_runtime' })],
  ['/compress', ({ hook }) => hook('PreCompact', { trigger: 'manual' })],
])('works on %s until its prompt is free', async (_, begin) => {
  const session = qwen();
  session.hook('Stop');
  begin(session);
  expect(await session.world.states()).toEqual(['working']);

  session.idle();
  expect(await session.world.states()).toEqual(['ready']);
});

it.each([true, false])('tells a quit from a closed terminal: hasTerminal is %s', async (hasTerminal) => {
  const { world, pid, hook } = qwen();
  await world.board();
  world.processes.get(pid).hasTerminal = hasTerminal;

  hook('SessionEnd', { reason: 'prompt_input_exit' });

  expect((await world.board()).ended).toMatchObject([{ wasOpen: !hasTerminal }]);
});

it("is not done between a goal's turns, nor stopped by the late hook of the turn before", async () => {
  const { world, hook, log } = qwen();
  const goal = (status) =>
    log('system', { subtype: 'goal_state', systemPayload: { snapshot: { goal: { status } } } });
  goal('active');
  hook('Stop');
  expect(await world.only()).toMatchObject({ state: 'ready', reason: null });

  const timestamp = new Date(world.now).toISOString();
  log('user', { subtype: 'goal_runtime' });
  hook('Notification', { notification_type: 'idle_prompt', timestamp });
  expect(await world.states()).toEqual(['working']);

  hook('Stop');
  goal('complete');
  expect(await world.only()).toMatchObject({ reason: 'done' });
});
