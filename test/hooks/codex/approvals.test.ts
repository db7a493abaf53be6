// What Codex's daemon adds to the hooks: whether a request still has its dialog.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readBoard } from '../../../board/read.ts';
import { openBoardWatcher } from '../../../board/watcher.ts';
import { socketIn } from '../../../hooks/codex/client.ts';
import { fakeCodexDaemon } from '../../support/fake-codex-daemon.ts';
import { write } from '../../support/files.ts';
import { appendLine } from '../../support/replay.ts';
import { codexIn } from '../../support/replay-agents.ts';
import { eventually } from '../../support/serving.ts';
import { createWorld, HOUR, SECOND } from '../../support/world.ts';

async function codex(argv = ['codex', 'app-server']) {
  const world = createWorld();
  const threadId = crypto.randomUUID();
  const rollout = write(`${world.home}/.codex/rollout.jsonl`, '');
  const daemon = await fakeCodexDaemon(world, threadId, rollout);
  const fire = codexIn(world, world.spawn({ name: 'codex', argv }), threadId);
  const hook = (event, fields) => fire(event, { transcript_path: rollout, ...fields });
  hook('UserPromptSubmit', { prompt: 'run the tests' });

  const request = (command, fields = {}) =>
    hook('PermissionRequest', { tool_name: 'Bash', tool_input: { command }, ...fields });
  /** Returns the function that approves it in the terminal. */
  function openDialog(thread = threadId) {
    const dialog = daemon.ask('item/commandExecution/requestApproval', { threadId: thread });
    return () => daemon.resolve(dialog, { decision: 'accept' });
  }
  function ask(command, agent_id?) {
    request(command, { agent_id });
    return openDialog(agent_id);
  }
  async function shown() {
    const { state, request: open } = await world.only();
    return open ? `${state}: ${open.text}` : state;
  }
  return { world, daemon, rollout, hook, request, openDialog, ask, shown };
}

function filesWith(text, { paths }) {
  return fs
    .readdirSync(paths.home, { recursive: true })
    .map((name) => `${paths.home}/${name}`)
    .filter((file) => fs.statSync(file).isFile() && fs.readFileSync(file, 'utf8').includes(text));
}

describe('an approval in the terminal', () => {
  it("turns the row to working, from the turn's start, and deletes the request", async () => {
    const { world, daemon, ask, shown } = await codex();
    const { since } = await world.only();
    const approve = ask('npm run slow');
    expect(await shown()).toBe('permission: npm run slow');

    approve();

    expect(await world.only()).toMatchObject({ state: 'working', since });
    expect(filesWith('npm run slow', world)).toEqual([]);
    expect(await world.only()).toMatchObject({ state: 'working', since });
    expect(daemon.methods).not.toContain('thread/resume');
    await eventually(() => expect(daemon.clients()).toBe(0));
  });

  it('shows to a reader that never saw the dialog, and gives way to the next request', async () => {
    const { world, ask, shown } = await codex();
    ask('npm run slow')();
    world.pass(SECOND);
    expect(await shown()).toBe('working');

    ask('npm publish');

    expect(await shown()).toBe('permission: npm publish');
    expect(await shown()).toBe('permission: npm publish');
  });

  it("is read from a subagent's own thread", async () => {
    const { world, hook, ask, shown } = await codex();
    hook('SubagentStart', { agent_id: 'child' });
    const [approveOwn, approveChilds] = [ask('npm test'), ask('npm run lint', 'child')];
    world.pass(SECOND);

    approveOwn();
    expect(await shown()).toBe('permission: npm run lint');
    approveChilds();
    expect(await shown()).toBe('working');
  });

  it('leaves the row blocked until the last of parallel requests', async () => {
    const { world, ask } = await codex();
    const approvals = [ask('npm test'), ask('npm run lint')];
    const states = [];
    world.pass(SECOND);

    for (const approve of approvals) {
      approve();
      states.push(...(await world.states()));
    }

    expect(states).toEqual(['permission', 'working']);
  });

  it('leaves a lasting question open', async () => {
    const { hook, ask, world } = await codex();
    const tool_input = { questions: [{ title: 'Which colour?' }] };
    hook('PreToolUse', { tool_name: 'request_user_input_async', tool_input });
    const approve = ask('npm test');
    await world.only();
    approve();
    expect(await world.states()).toEqual(['working']);

    hook('Stop');

    expect(await world.only()).toMatchObject({ state: 'waiting', detail: 'Which colour?' });
  });

  it('does not count the wait for it as a stall, but a silence after the result', async () => {
    const { world, hook, ask } = await codex();
    const approve = ask('npm test');
    world.pass(HOUR);
    await world.only();
    const isQuiet = async () => (await readBoard(world.system())).all[0].quietFrom !== null;

    approve();

    expect(await isQuiet()).toBe(false);
    expect(await world.states()).toEqual(['working']);
    expect(await isQuiet()).toBe(false);
    hook('PostToolUse', { tool_name: 'Bash', tool_input: { command: 'npm test' } });
    expect(await isQuiet()).toBe(true);
  });
});

describe("a dialog that another tool's hook holds back", () => {
  it('keeps its request, which shows when the dialog opens', async () => {
    const { world, request, openDialog, shown } = await codex();
    request('npm publish');
    const first = await world.only();
    expect(first.state).toBe('permission');

    world.pass(30 * SECOND);
    expect(await shown()).toBe('working');
    openDialog();

    expect(await world.only()).toMatchObject({
      state: 'permission',
      since: first.since,
      request: first.request,
    });
  });

  it('is not taken for decided when a parallel one is', async () => {
    const { world, request, openDialog, ask } = await codex();
    request('npm publish');
    const approve = ask('npm test');
    world.pass(5 * SECOND);
    await world.only();
    approve();
    expect(await world.states()).toEqual(['working']);

    openDialog();

    expect(await world.states()).toEqual(['permission']);
    expect(filesWith('npm publish', world)).not.toEqual([]);
  });
});

describe('the daemon is not asked', () => {
  it.each([
    ['without a request', () => {}],
    [
      'about a question',
      ({ hook }) => hook('PreToolUse', { tool_name: 'request_user_input', tool_input: { questions: [] } }),
    ],
    [
      'under automatic review',
      ({ world, rollout, request }) => {
        const payload = { approvals_reviewer: 'auto_review' };
        appendLine({
          path: rollout,
          line: { timestamp: new Date(world.now), type: 'turn_context', payload },
        });
        request('npm test');
      },
    ],
    ['about a session outside it', ({ request }) => request('npm test'), ['codex', '--no-daemon']],
  ])('%s', async (_, arrange, argv?) => {
    const session = await codex(argv);
    arrange(session);

    await session.world.only();

    expect(session.daemon.methods).toEqual([]);
  });
});

describe('the hooks alone decide', () => {
  async function replaceSocket({ world }, onConnection) {
    const link = socketIn(`${world.home}/.codex`);
    const address = `${process.env.TMPDIR}/${crypto.randomUUID().slice(0, 8)}.sock`;
    const server = net.createServer((client) => onConnection(client.on('error', () => {})));
    await once(server.listen(address), 'listening');
    onTestFinished(() => void server.close());
    fs.rmSync(link);
    fs.symlinkSync(address, link);
  }
  const replying = (status) => (session) =>
    (session.daemon.onRead = (_, reply) => reply({ thread: { status } }));

  it.each([
    ['has gone', ({ daemon }) => daemon.stop()],
    ['has not loaded the thread', ({ daemon }) => (daemon.isLoaded = false)],
    ['gives no flags', replying({ type: 'active' })],
    ['gives an unknown flag', replying({ type: 'active', activeFlags: ['waitingOnSomething'] })],
    ['does not reply', ({ daemon }) => (daemon.onRead = () => {})],
    ['replies with no JSON', ({ daemon }) => (daemon.onRead = (client) => client.send('{'))],
    ['hangs up', ({ daemon }) => (daemon.onRead = daemon.dropClients)],
    ['never shakes hands', (session) => replaceSocket(session, () => {})],
    [
      'speaks another protocol',
      (session) => replaceSocket(session, (client) => client.write('220 hello\r\n')),
    ],
  ])('if the daemon %s', async (_, arrange) => {
    const session = await codex();
    session.ask('npm test')();
    session.world.pass(SECOND);

    await arrange(session);

    expect(await session.world.board()).toMatchObject({ sessions: [{ state: 'permission' }], problems: [] });
  });
});

it('does not turn red again when one reply is late', async () => {
  const { world, daemon, ask } = await codex();
  ask('npm test')();
  world.pass(SECOND);
  await world.cli('menu');

  daemon.onRead = () => {};

  expect(await world.states()).toEqual(['working']);
});

describe('a reader that stays running', () => {
  async function watching() {
    const session = await codex();
    const approve = session.ask('npm test');
    const watcher = openBoardWatcher(session.world.system());
    onTestFinished(watcher.close);
    const state = async () => (await watcher.read()).all[0].state;
    const connections = () => session.daemon.methods.filter((method) => method === 'initialize').length;
    expect(await state()).toBe('permission');
    return { ...session, approve, watcher, state, connections };
  }

  it('holds one connection, and is told of the approval', async () => {
    const { approve, watcher, state, connections } = await watching();
    await state();
    expect(watcher.sources.findChange()).toBeUndefined();

    approve();

    await eventually(() => expect(watcher.sources.findChange()).toBe('changed'));
    expect(await state()).toBe('working');
    expect(connections()).toBe(1);
  });

  it('hangs up once no request is open', async () => {
    const { daemon, hook, state } = await watching();

    hook('Interrupt');

    await eventually(async () => expect([await state(), daemon.clients()]).toEqual(['ready', 0]));
  });

  it('hangs up when it is closed', async () => {
    const { daemon, watcher } = await watching();

    watcher.close();

    await eventually(() => expect(daemon.clients()).toBe(0));
  });

  it('leaves a subagent that the daemon has joined it to', async () => {
    const { daemon } = await watching();

    daemon.notifyAll('turn/started', { threadId: 'child' });

    await eventually(() => expect(daemon.methods).toContain('thread/unsubscribe'));
  });

  it('connects again after losing the daemon', async () => {
    const { daemon, approve, state, connections } = await watching();

    daemon.dropClients();
    approve();

    await eventually(async () => expect(await state()).toBe('working'));
    expect(connections()).toBe(2);
  });
});
