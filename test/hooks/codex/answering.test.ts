import { describe, expect, it } from 'vitest';
import { answeringWorld, fireRequest } from '../../support/answering.ts';
import { fakeCodexDaemon } from '../../support/fake-codex-daemon.ts';
import { write } from '../../support/files.ts';
import { eventually } from '../../support/serving.ts';

const COMMAND = 'item/commandExecution/requestApproval';
const PATCH = {
  tool_name: 'apply_patch',
  tool_input: { command: '*** Begin Patch\n*** Add File: a\n+a\n*** End Patch' },
};
const QUESTION = {
  id: 'colour',
  question: 'Which colour?',
  isOther: true,
  options: [{ label: 'Red' }, { label: 'Blue' }],
};

async function codex() {
  const world = answeringWorld();
  const [pid, threadId] = [
    world.spawn({ name: 'codex', argv: ['codex', 'app-server'] }),
    crypto.randomUUID(),
  ];
  const rollout = write(`${world.home}/.codex/rollout.jsonl`, '');
  const daemon = await fakeCodexDaemon(world, threadId, rollout);

  async function fireHook(fields) {
    const payload = {
      hook_event_name: 'PermissionRequest',
      session_id: threadId,
      turn_id: 'turn',
      cwd: '/code/shop',
      transcript_path: rollout,
      ...fields,
    };
    const { id, waits } = await fireRequest(world, 'codex', { payload, parentPid: pid });
    expect(waits).toBe(false);
    return id;
  }

  /** Fires the hook, opens the daemon's request, and runs the processes that hooks have started. */
  async function ask(fields, method, params) {
    const id = await fireHook(fields);
    const request = daemon.ask(method, params);
    for (const { argv } of world.detached.splice(0)) await world.cli(...argv.slice(1));
    return { id, request, answer: (...words) => world.cli('answer', id, ...words) };
  }

  const askToRun = (command = 'sleep 3', params = {}, fields = {}) =>
    ask({ tool_name: 'Bash', tool_input: { command }, ...fields }, COMMAND, {
      command: `/bin/bash -lc '${command}'`,
      proposedExecpolicyAmendment: ['sleep', '3'],
      ...params,
    });
  const askQuestion = (question = QUESTION) =>
    ask(
      {
        hook_event_name: 'PreToolUse',
        tool_name: 'request_user_input',
        tool_use_id: 'call',
        tool_input: { questions: [question] },
      },
      'item/tool/requestUserInput',
      { itemId: 'call', questions: [question] },
    );
  return { world, daemon, fireHook, ask, askToRun, askQuestion };
}

describe("answering through Codex's daemon", () => {
  it.each([
    [['allow'], 'accept', 'Allowed.'],
    [
      ['always'],
      { acceptWithExecpolicyAmendment: { execpolicy_amendment: ['sleep', '3'] } },
      'Allowed, and the new permission is set.',
    ],
    [['deny', 'Too slow'], 'decline', 'Denied. This agent takes no reason, so it was not told yours.'],
  ])('%j', async (words, decision, message) => {
    const { world, daemon, askToRun } = await codex();
    const { answer } = await askToRun();
    expect((await world.only()).request.always).toEqual([
      { kind: 'prefix', value: 'sleep 3', scope: { file: '~/.codex/rules/default.rules' } },
    ]);

    expect((await answer(...words)).out).toBe(`${message}\n`);

    expect(daemon.results).toEqual([{ decision }]);
    expect(await world.states()).toEqual(['working']);
    await eventually(() => expect(daemon.clients()).toBe(0));
  });

  it('finds a command whose quoting the daemon has changed', async () => {
    const { world, askToRun } = await codex();

    await askToRun(`echo "it's" $HOME`, { command: `/bin/bash -lc "echo \\"it's\\" "'$HOME'` });

    expect((await world.only()).request.answerable).toBe(true);
  });

  it("shows the folder of a command that does not run in the session's", async () => {
    const { world, askToRun } = await codex();

    await askToRun('rm -rf build', { cwd: '/code/other' });

    expect((await world.cli('show', 'shop')).out).toContain(
      '│ rm -rf build\n# It runs in this folder:\n│ /code/other',
    );
  });

  it('answers a patch and a question', async () => {
    const { daemon, ask, askQuestion } = await codex();

    await (await ask(PATCH, 'item/fileChange/requestApproval')).answer('always');
    const { answer } = await askQuestion();

    expect((await answer('deny')).err).toContain('takes only: choose');
    expect((await answer('choose', 'blue')).code).toBe(0);
    expect(daemon.results).toEqual([
      { decision: 'acceptForSession' },
      { answers: { colour: { answers: ['Blue'] } } },
    ]);
  });

  it.each([
    ['a subagent', ({ askToRun }) => askToRun('ls', {}, { agent_id: 'child' })],
    [
      'another command than the hook reported',
      ({ askToRun }) => askToRun('ls', { command: "/bin/bash -lc 'ls; rm a'" }),
    ],
    [
      'network access, which is not shown',
      ({ askToRun }) => askToRun('ls', { networkApprovalContext: { host: 'a' } }),
    ],
    ['a request from before the hook', ({ askToRun }) => askToRun('ls', { startedAtMs: 1 })],
    ['a shell that the model chose', ({ askToRun }) => askToRun('ls', { command: '/tmp/bin/bash -lc ls' })],
    ['another turn', ({ askToRun }) => askToRun('ls', { turnId: 'other' })],
    ['a secret', ({ askQuestion }) => askQuestion({ ...QUESTION, isSecret: true })],
  ])('leaves %s to the terminal', async (_, arrange) => {
    const session = await codex();

    await arrange(session);

    expect((await session.world.only()).request.answers).toEqual([]);
  });

  it('leaves a patch to the terminal while another is open', async () => {
    const { ask } = await codex();
    const first = await ask(PATCH, 'item/fileChange/requestApproval');
    const second = await ask(PATCH, 'item/fileChange/requestApproval');
    await first.answer('allow');

    expect((await second.answer('allow')).err).toContain('answer in its terminal');
  });

  it('does not load a thread that runs outside the daemon', async () => {
    const { daemon, askToRun } = await codex();
    daemon.isLoaded = false;

    await askToRun();

    expect(daemon.methods).toEqual(['initialize', 'initialized', 'thread/read']);
  });

  it('does not take the same command, asked again, for the one that was shown', async () => {
    const { world, daemon, askToRun } = await codex();
    const first = await askToRun();
    daemon.resolve(first.request, { decision: 'accept' });
    const second = await askToRun();

    expect((await first.answer('allow')).err).toContain('already answered in the terminal');

    expect(daemon.open).toEqual([second.request]);
    expect((await world.only()).request).toMatchObject({ id: second.id, answerable: true });
  });

  it.each([
    ['deny', 'accept'],
    ['allow', 'cancel'],
  ])("does not call a %s a success after the terminal's %s at the same moment", async (verb, decision) => {
    const { daemon, askToRun } = await codex();
    const { request, answer } = await askToRun();
    daemon.beforeResult = () => daemon.resolve(request, { decision });

    expect((await answer(verb)).err).toContain('already answered in the terminal');
  });

  it("claims no rule after the terminal's plain Yes", async () => {
    const { daemon, askToRun } = await codex();
    const { request, answer } = await askToRun();
    daemon.beforeResult = () => daemon.resolve(request, { decision: 'accept' });

    expect((await answer('always')).out).toBe('Allowed. The agent has not confirmed the new permission.\n');
  });

  it('does not give a hook that got no dialog the request of a later one', async () => {
    const { world, daemon, askToRun, fireHook } = await codex();
    const first = await fireHook({ tool_name: 'Bash', tool_input: { command: 'sleep 3' } });
    await askToRun();

    expect((await world.cli('answer', first, 'allow')).code).toBe(1);
    expect(daemon.results).toEqual([]);
  });

  it('tells a lost race for a question', async () => {
    const { daemon, askQuestion } = await codex();
    const { request, answer } = await askQuestion();
    daemon.beforeResult = () => daemon.resolve(request, { answers: { colour: { answers: ['Red'] } } });

    expect((await answer('choose', 'Blue')).err).toContain('already answered in the terminal');
  });

  it('keeps the request on the board if the daemon cannot be reached', async () => {
    const { world, daemon, askToRun } = await codex();
    const { answer } = await askToRun();
    daemon.stop();

    expect((await answer('allow')).err).toContain('did not reach the agent');
    expect(await world.states()).toEqual(['permission']);
  });
});
