import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { watchVersion2 } from '../../hooks/opencode/version-2.ts';
import { createDesktop } from '../support/desktop.ts';
import { filesIn, read, snapshot, write } from '../support/files.ts';
import { installedMachine } from '../support/installed.ts';
import { fire } from '../support/replay-agents.ts';
import { eventually } from '../support/tmux.ts';
import { createWorld, MINUTE, SECOND } from '../support/world.ts';

const ALL = 'claude,codex,opencode,pi,gemini,antigravity';
const THEIRS = { hooks: [{ type: 'command', command: 'theirs' }] };
const outside = (world) =>
  filesIn(world.home)
    .map((file) => file.slice(world.home.length + 1))
    .filter((file) => !/^\.claudebar|systemd/.test(file));

describe('install', () => {
  it('sets up the agents that are present, and one that comes later', async () => {
    const world = createWorld();
    fs.mkdirSync(`${world.home}/.codex`);
    const { out } = await world.cli('install');
    expect([outside(world), out]).toEqual([
      ['.codex/hooks.json'],
      expect.stringContaining('Hooks need review'),
    ]);

    world.env.PATH = `${world.home}/bin`;
    write(`${world.home}/bin/pi`, '');
    await world.cli('install');

    expect(outside(world)).toContain('.pi/agent/extensions/claudebar.ts');
  });

  it('remembers --agents, and takes out an agent that is no longer named', async () => {
    const world = createWorld();
    await world.cli('install', '--agents', 'codex,opencode');

    await world.cli('install', '--agents', 'gemini');
    await world.cli('install');
    expect(outside(world)).toEqual(['.gemini/settings.json']);

    await world.cli('install', '--agents', 'auto');
    expect(outside(world)).toContain('.codex/hooks.json');
  });

  it.each([
    ['.codex/hooks.json', JSON.stringify({ hooks: { Stop: [THEIRS] } }, null, '\t').replaceAll('\n', '\r\n')],
    ['.gemini/settings.json', '{\n  // mine\n  "theme": "dark" // why, oh why\n}\n'],
    ['.gemini/settings.json', '\ufeff/* top */ {"hooks": { /* none yet */ }}'],
    [
      '.gemini/settings.json',
      `{\n  "hooks": {\n    "AfterAgent": [\n      ${JSON.stringify(THEIRS)} // keep\n    ]\n  }\n}`,
    ],
    ['.gemini/config/hooks.json', '{ "other": { "Stop": [] } }\n'],
  ])('gives %s back byte for byte, and changes nothing the second time', async (name, text) => {
    const world = createWorld();
    const file = write(`${world.home}/${name}`, text);
    await world.cli('install', '--agents', ALL);
    const installed = snapshot(world.home);
    expect(read(file)).toContain('claudebar hook');

    await world.cli('install');
    expect(snapshot(world.home)).toEqual(installed);

    await world.cli('uninstall');
    expect([outside(world), read(file)]).toEqual([[name], text]);
  });

  it("appends Codex's entries, and keeps their place when the user adds more", async () => {
    const world = createWorld();
    const file = write(`${world.home}/.codex/hooks.json`, { hooks: { Stop: [THEIRS] } });
    await world.cli('install');
    const settings = JSON.parse(read(file));
    settings.hooks.Stop.push(THEIRS);
    write(file, settings);

    await world.cli('install');

    const { launcher } = world.paths;
    const command = `[ ! -x ${launcher} ] || ${launcher} hook codex`;
    expect(JSON.parse(read(file)).hooks.Stop).toEqual([
      THEIRS,
      { hooks: [{ type: 'command', command, timeout: 3 }] },
      THEIRS,
    ]);
  });

  it.each([
    ['.codex/hooks.json', '{"hooks": ', 'or leave codex out with --agents'],
    ['.pi/agent/extensions/claudebar.ts', 'export default () => {}', "is not claudebar's"],
  ])('refuses a bad %s before it changes anything', async (name, text, cause) => {
    const world = createWorld();
    const file = write(`${world.home}/${name}`, text);

    const { code, err } = await world.cli('install', '--agents', ALL);

    expect([code, err, filesIn(world.home)]).toEqual([1, expect.stringContaining(cause), [file]]);
  });
});

describe('as installed', () => {
  async function withAll() {
    const machine = await installedMachine();
    await machine.cli(['install', '--no-deps', '--agents', ALL]);
    return machine;
  }

  it('doctor checks every agent, and names a missing plugin', async () => {
    const machine = await withAll();
    const healthy = await machine.cli(['doctor']);
    expect([healthy.exitCode, healthy.stdout.match(/reached the store/g).length]).toEqual([0, 6]);
    expect(await machine.sessions()).toEqual([]);

    fs.rmSync(`${machine.home}/.config/opencode/plugins/claudebar/tui.js`);

    expect((await machine.cli(['doctor'])).stdout).toContain(
      "✗ ~/.config/opencode lacks claudebar's plugins/claudebar/tui.js",
    );
  });

  it("Antigravity's hooks print {} whatever happens, and PreToolUse is not among them", async () => {
    const machine = await withAll();
    const { claudebar: hooks } = JSON.parse(read(`${machine.home}/.gemini/config/hooks.json`));
    const run = async (input) => machine.run('/bin/sh', ['-c', hooks.PreInvocation[0].command], { input });
    const answer = { exitCode: 0, stdout: '{}' };

    expect(Object.keys(hooks)).toEqual(['SessionStart', 'PreInvocation', 'Stop']);
    expect(await run('{"conversationId":"c"}')).toMatchObject(answer);
    expect(await machine.sessions()).toMatchObject([{ agent: 'antigravity', state: 'working' }]);
    expect(await run('junk')).toMatchObject(answer);
    fs.rmSync(machine.paths.launcher);
    expect(await run('')).toMatchObject(answer);
  });

  const OPENCODE = (machine, steps) => `
    const { default: plugin } = await import(${JSON.stringify(pathToFileURL(write(`${machine.home}/p.mjs`, read(`${machine.home}/.config/opencode/plugins/claudebar.js`))).href)});
    const hooks = await plugin.server({ directory: '/code/shop' });
    const emit = (type, properties) => hooks.event({ event: { type, properties } });
    ${steps}`;

  it('a plugin delivers a burst of events in order', async () => {
    const machine = await withAll();
    const script = OPENCODE(
      machine,
      `for (let n = 0; n < 5; n++) {
        emit('session.status', { sessionID: 's', status: { type: 'busy' } });
        emit('permission.asked', { sessionID: 's', id: 'p' + n, metadata: { command: 'step ' + n } });
        if (n < 4) emit('permission.replied', { sessionID: 's', requestID: 'p' + n });
      }
      setTimeout(() => {}, 60000);`,
    );
    const agent = machine.run(process.execPath, ['--input-type=module', '-e', script]);

    await eventually(async () =>
      expect(await machine.sessions()).toMatchObject([
        { state: 'permission', detail: 'step 4', project: 'shop' },
      ]),
    );
    agent.kill('SIGKILL');
    await agent;
    expect(await machine.sessions()).toEqual([]);
  });

  it('a plugin never throws, with events of any shape and no launcher', async () => {
    const machine = await withAll();
    fs.rmSync(machine.paths.launcher);
    const script = OPENCODE(
      machine,
      `for (const junk of [undefined, null, 7, {}, { event: null }, { event: { type: 'question.asked', properties: { questions: 1 } } }])
        for (const hook of Object.values(hooks)) await hook(junk, junk);
      console.log('survived');`,
    );

    expect(await machine.run(process.execPath, ['--input-type=module', '-e', script])).toMatchObject({
      exitCode: 0,
      stdout: 'survived',
      stderr: '',
    });
  });
});

function codexIn(world, pid, id = crypto.randomUUID(), cwd = '/code/shop') {
  return (event, fields = {}) => {
    world.pass(10);
    fire(world, 'codex', { hook_event_name: event, session_id: id, cwd, ...fields }, pid);
  };
}

describe('Codex', () => {
  it("shows a subagent's approval on its parent's row after the turn, however many events follow", async () => {
    const world = createWorld();
    const hook = codexIn(world, world.spawn());
    hook('UserPromptSubmit');
    for (const agent_id of ['a', 'b']) hook('SubagentStart', { agent_id });
    hook('Stop');
    hook('PermissionRequest', { agent_id: 'a', tool_name: 'Bash', tool_input: { command: 'make' } });
    for (let call = 0; call < 20; call++)
      hook('PostToolUse', { agent_id: 'b', tool_name: 'Bash', tool_input: { command: 'make' } });
    expect(await world.only()).toMatchObject({ state: 'permission', detail: 'make' });

    hook('SubagentStop', { agent_id: 'a' });
    expect(await world.states()).toEqual(['working']);
    hook('SubagentStop', { agent_id: 'b' });
    expect(await world.only()).toMatchObject({ state: 'ready', since: new Date(world.now).toISOString() });
  });

  it.each([
    ['Script completed', 'working'],
    ['Script running with cell ID 1', 'permission'],
  ])('after an approval and the output "%s" is %s', async (output, state) => {
    const world = createWorld();
    const transcript_path = `${world.home}/rollout.jsonl`;
    codexIn(world, world.spawn())('PermissionRequest', {
      transcript_path,
      tool_name: 'Bash',
      tool_input: { command: 'serve' },
    });
    world.pass(SECOND);

    const line = {
      timestamp: new Date(world.now),
      ordinal: 9,
      type: 'response_item',
      payload: { type: 'custom_tool_call_output', output },
    };
    write(transcript_path, `${JSON.stringify(line)}\n`);

    expect(await world.states()).toEqual([state]);
  });

  describe('under its daemon', () => {
    function daemon() {
      const desktop = createDesktop();
      const { world } = desktop;
      const pid = world.spawn({ argv: ['codex', 'app-server'] });
      const started = new Map();
      const { ps } = world.programs;
      world.programs.ps = (args) =>
        args[1] === 'etime='
          ? new Date(world.now - started.get(Number(args[3]))).toISOString().slice(11, 19)
          : ps(args);
      const keyboard = { usedAt: Infinity };
      world.programs['/usr/bin/stat'] = () => String(keyboard.usedAt / 1000);
      world.programs.lsof = () => 'n/code/shop';
      return {
        world,
        keyboard,
        client: (tty) =>
          started.set(desktop.start(['codex'], { tty, env: { TERM_PROGRAM: 'Apple_Terminal' } }), world.now),
        session() {
          const id = `${world.now.toString(16).padStart(12, '0').replace(/.{8}/, '$&-')}-7000-8000-000000000000`;
          codexIn(world, pid, id)('UserPromptSubmit');
          world.pass(MINUTE);
          return async () => {
            world.commands.length = 0;
            const { err } = await world.cli('focus', id);
            return (
              desktop
                .actions()
                .filter((action) => action.startsWith('osascript'))
                .at(-1)
                ?.slice(-7) ?? err
            );
          };
        },
      };
    }

    it('tells two terminals in one folder apart by when they started', async () => {
      const { world, client, session } = daemon();
      const sessions = ['ttys001', 'ttys002'].map((tty) => (client(tty), world.pass(2 * SECOND), session()));

      expect([await sessions[0](), await sessions[1]()]).toEqual(['ttys001', 'ttys002']);
    });

    it('goes to the only terminal in the folder, and to none if it could be either', async () => {
      const { world, client, session } = daemon();
      client('ttys001');
      world.pass(5 * MINUTE);
      expect(await session()()).toBe('ttys001');

      client('ttys002');
      world.pass(5 * MINUTE);

      expect(await session()()).toContain('--no-daemon');
    });

    it('does not take an untouched terminal for that of a session which was quit', async () => {
      const { world, keyboard, client, session } = daemon();
      client('ttys001');
      keyboard.usedAt = world.now;
      world.pass(MINUTE);

      expect(await session()()).toContain('not clear which terminal');
    });

    it('does not take a later terminal for that of a session which was quit', async () => {
      const { client, session } = daemon();
      const focus = session();

      client('ttys002');

      expect(await focus()).toContain('not clear which terminal');
    });
  });
});

it('keeps Antigravity to one row while a subagent runs, and shows its error', async () => {
  const world = createWorld();
  const pid = world.spawn();
  const hook = (argument, conversationId, fields = {}) => {
    world.pass(10);
    fire(world, 'antigravity', { conversationId, workspacePaths: ['/code/shop'], ...fields }, pid, {
      argument,
    });
  };
  hook('PreInvocation', 'main');
  hook('PreInvocation', 'child');
  hook('Stop', 'child', { terminationReason: 'NO_TOOL_CALL' });
  expect(await world.only()).toMatchObject({ id: 'main', state: 'working', project: 'shop' });

  hook('Stop', 'main', { terminationReason: 'ERROR', error: 'quota exceeded' });

  expect(await world.only()).toMatchObject({ id: 'main', state: 'error', reason: 'limit' });
});

it("gives Antigravity's row to a later conversation after an Esc that fired nothing", async () => {
  const world = createWorld();
  const pid = world.spawn();
  fire(world, 'antigravity', { conversationId: 'old' }, pid, { argument: 'PreInvocation' });
  world.pass(5 * MINUTE);

  fire(world, 'antigravity', { conversationId: 'new' }, pid, { argument: 'Stop' });

  expect(await world.only()).toMatchObject({ id: 'new', state: 'ready' });
});

describe('OpenCode 2', () => {
  function opened(session) {
    const sent = [];
    let listener;
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const data = {
      listen: (given) => ((listener = given), () => {}),
      session: { root: (id) => id, ...session },
    };
    watchVersion2({ ui: { router: { current: () => ({ sessionID: 'main' }) } }, data }, (message) =>
      sent.push(message),
    );
    return {
      asked: () => sent.filter(({ event }) => event.type === 'asked'),
      emit: (type, data) => listener({ details: { type, data } }),
    };
  }

  it("routes a child's request to its parent while OpenCode still calls the child a root", () => {
    const { asked, emit } = opened({});
    emit('session.created', { sessionID: 'child', parentID: 'main' });

    emit('permission.asked', { sessionID: 'child', id: 'p', action: 'shell', resources: ['make'] });

    expect(asked()).toMatchObject([{ id: 'main', event: { actor: 'child' } }]);
  });

  it('finds the dialog of a session that is opened at one', () => {
    const { asked } = opened({
      status: () => 'running',
      permission: { list: () => [{ id: 'p', action: 'shell', resources: ['make'] }] },
      form: { list: () => [] },
    });

    vi.advanceTimersByTime(5 * SECOND);

    expect(asked()).toMatchObject([{ id: 'main', event: { ask: { detail: 'make' } } }]);
  });
});

it('names the agents only when there is more than one kind', async () => {
  const world = createWorld();
  codexIn(world, world.spawn())('UserPromptSubmit');
  expect((await world.cli('status')).out).toContain('🔵 shop — working');

  world.claude().work();

  expect((await world.cli('status')).out).toMatch(/shop \[codex\] —[^]*project \[claude\] —/);
});

it("shows Claude Code's context once it passes 70%", async () => {
  const world = createWorld();
  const session = world
    .claude()
    .work()
    .hook('Stop', { context_window: { context_window_size: 200_000 } });
  const reply = (input_tokens) => ({
    type: 'assistant',
    message: {
      model: 'claude-sonnet-4-5-20250929',
      content: [],
      usage: { input_tokens, cache_read_input_tokens: 100_000 },
    },
  });

  session.append(reply(20_000));
  expect((await world.cli('status')).out).not.toContain('context');
  session.append(reply(50_000));

  expect((await world.cli('status')).out).toContain('context 75% · Sonnet 4.5');
});
