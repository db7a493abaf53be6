import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { barOf, halt, runningMachine, statusInput } from '../../support/daemon.ts';
import { filesIn, read, write } from '../../support/files.ts';
import { configure, eventually } from '../../support/serving.ts';
import { requireTools } from '../../support/tools.ts';

const DIRECT = { BOARD_DAEMON: '0' };
const SHELLS = [['dash'], ['bash', '--posix']];

describe.each(SHELLS.map((shell) => [shell.join(' '), shell]))('under %s', (_, [shell, ...flags]) => {
  it('every caller gets from the daemon what it would have drawn itself', async (test) => {
    requireTools(test, shell);
    const { machine } = await runningMachine(`a "b" 'c' $d *`);
    await (await machine.session('日本語 \\n `x`')).hook('Stop');
    const input = statusInput('shop', { cwd: '/code/a, b {c}\\n/é' });
    const callers = [
      [['menu'], {}],
      [['menu'], { SWIFTBAR: '1', SWIFTBAR_VERSION: '2.1.1' }],
      [['menu'], { XBARDarkMode: 'true' }],
      [['menu'], { ARGOS_VERSION: '2' }],
      [['menu'], { LANG: 'zh_CN.UTF-8' }],
      [['menu'], { BAR_THEME: 'cow', STALL_SECONDS: '5' }],
      [['menu'], { BAR_THEME: 'not a theme' }],
      [['menu', '--host', 'waybar'], {}],
      [['menu', '--host', 'tmux'], { TMUX: '/tmp/socket,1,0' }],
      [['menu', '--host', 'tmux'], { COLUMNS: '3' }],
      [['statusline'], {}],
      [['statusline'], { COLUMNS: '30' }],
      [['statusline'], { NO_COLOR: '1' }],
      [['statusline'], { LC_ALL: 'C', BAR_LANGUAGE: 'pt' }],
    ];
    const drawings = new Set();
    await machine.statusLine(input);

    for (const [args, env] of callers) {
      const draw = async (more) => {
        const options = { input, env: { ...env, ...more }, stripFinalNewline: false };
        const { stdout, stderr } = await machine.run(
          shell,
          [...flags, machine.paths.launcher, ...args],
          options,
        );
        return stdout + stderr;
      };
      const saved = await machine.saved(draw);
      expect(saved).toBe(await draw(DIRECT));
      drawings.add(saved);
    }

    // A menu with no host is written for SwiftBar.
    expect(drawings.size).toBe(callers.length - 1);
  });

  it('the registered status line shows a new figure at once', async (test) => {
    requireTools(test, shell);
    const { machine } = await runningMachine();
    const { command } = JSON.parse(read(`${machine.home}/.claude/settings.json`)).statusLine;
    const draw = async (input) => (await machine.run(shell, [...flags, '-c', command], { input })).stdout;
    await machine.saved(() => draw(statusInput('shop')));

    for (const [fields, shown] of [
      [{ context_window: { used_percentage: 81 } }, 'ctx 81%'],
      [{ model: { display_name: 'Opus 5.7' } }, 'Opus 5.7'],
      [{ effort: { level: 'max' } }, 'max'],
      [{ fast_mode: true }, 'fast'],
      [{ cwd: '/a, b' }, '/a, b'],
      [{ cwd: '/a, c' }, '/a, c'],
    ]) {
      expect(await draw(statusInput('shop', fields))).toContain(shown);
      const indented = JSON.stringify(JSON.parse(statusInput('shop', fields)), null, 2);
      expect(await machine.saved(() => draw(indented))).toContain(shown);
    }
  });
});

it('passes a wrapped status line its input unchanged, and records its figures with no Node', async () => {
  const { machine } = await runningMachine();
  const limits = { five_hour: { used_percentage: 42, resets_at: Math.floor(Date.now() / 1000) + 3600 } };
  const input = `${statusInput('shop', { rate_limits: limits, session_name: ' \\ é ' })}\n\n`;

  const passed = await machine.saved(() =>
    machine.cli(['statusline', '--tee'], { input, stripFinalNewline: false }),
  );

  expect(passed.stdout).toBe(input);
  expect(await machine.menu()).toContain('42% Claude 5h');
});

it('learns of a reply that changes nothing shown, since it confirms the meters', async () => {
  const { machine } = await runningMachine();
  await machine.saved(() => machine.statusLine(statusInput('shop')));
  const [figures] = filesIn(machine.paths.figures);
  const { reply } = JSON.parse(read(figures));

  await machine.statusLine(statusInput('shop', { cost: { total_api_duration_ms: 900 } }));

  await eventually(() => expect(JSON.parse(read(figures)).reply).not.toBe(reply));
});

it('shows our own writes in the very next drawing', async () => {
  const { machine, session } = await runningMachine();
  const [{ key }] = await machine.sessions();
  const steps = [
    [() => session.hook('UserPromptSubmit'), '✳ 🔵1'],
    [() => machine.cli(['config', 'set', 'BAR_THEME', 'shapes']), '✳ ⏳1'],
    [() => machine.cli(['snooze', key]), '✳ 💤1'],
    [() => machine.cli(['dismiss', key]), '✳'],
    [() => machine.cli(['report', 'working', '--session', 'job']), '✳ ⏳1'],
  ];

  for (const [change, bar] of steps) {
    await machine.saved(() => machine.menu());
    await change();
    expect(barOf(await machine.menu())).toBe(bar);
  }
});

it("follows the agent's own files, an edited config and a killed process, of which nothing tells it", async () => {
  const { machine, session } = await runningMachine();
  const shows = (bar) =>
    eventually(async () => expect(barOf(await machine.saved(() => machine.menu()))).toBe(bar));

  session.register('busy');
  await shows('✳ 🔵1');
  configure(machine, { BAR_THEME: 'shapes' });
  await shows('✳ ⏳1');
  await session.kill();
  await shows('✳');
});

it('does not rewrite a drawing that has not changed', async () => {
  const { machine } = await runningMachine();
  await machine.saved(() => machine.menu());
  const file = filesIn(machine.paths.drawings).find((name) => name.endsWith('.drawing'));
  const identity = () => [fs.statSync(file).ino, fs.statSync(file).mtimeMs];
  const before = identity();

  await machine.cli(['restore']);
  await eventually(() => expect(filesIn(`${machine.paths.drawings}/changes`)).toEqual([]));

  expect(identity()).toEqual(before);
});

it("keeps tmux's drawing through a minute between its refreshes, but not a menu's", async () => {
  const { machine, session } = await runningMachine();
  const drawn = () => fs.readdirSync(machine.paths.drawings).filter((name) => name.endsWith('.drawing'));
  await machine.saved(() => machine.cli(['menu', '--host', 'tmux']));
  await machine.saved(() => machine.cli(['menu', '--host', 'waybar']));
  // The daemon remembers when a caller last asked, and reads that time anew only after a request.
  const aMinuteAgo = new Date(Date.now() - 60_000);
  for (const name of drawn()) {
    const caller = `${machine.paths.drawings}/${name.replace('.drawing', '')}`;
    fs.utimesSync(`${caller}.asked`, aMinuteAgo, aMinuteAgo);
    write(`${caller}.request`, `${read(`${caller}.drawing`).split('\n')[0]}\n\n\n`);
  }

  await session.hook('UserPromptSubmit');

  await eventually(() => {
    expect(drawn()).toEqual(['menu-tmux.drawing']);
    expect(read(`${machine.paths.drawings}/menu-tmux.drawing`)).toContain('✳ 🔵1');
  });
});

it('keeps secrets and other variables out of its files, and still reports a secret that is not valid', async () => {
  const { machine } = await runningMachine();
  const env = { BUSYBAR_HUB_TOKEN: 'hunter2hunter2', ANTHROPIC_API_KEY: 'hunter2' };

  await machine.saved(() => machine.menu(env));
  await machine.saved(() => machine.statusLine(statusInput('shop'), env));

  expect(filesIn(machine.paths.drawings).map(read).join()).not.toContain('hunter2');
  expect(await machine.menu({ BUSYBAR_TOKEN: 'two words' })).toContain('BUSYBAR_TOKEN=… is not valid');
});

it.each([
  ['empty input', '', {}],
  ['input that is not JSON', 'not json * $(touch made) `touch made`', {}],
  ['bytes that are not UTF-8', Buffer.from('{"session_id":"shop","cwd":"/\xff\xfe"}', 'latin1'), {}],
  ['an id that names another folder', statusInput('../../made'), {}],
  ['very long input', statusInput('shop', { padding: 'x,'.repeat(20_000) }), {}],
  ['a setting with a line break', statusInput('shop'), { BAR_LANGUAGE: 'pt\n' }],
])('draws a status line for %s as Node would', async (_, input, env) => {
  const { machine } = await runningMachine();

  const drawn = [await machine.statusLine(input, env), await machine.statusLine(input, env)];

  expect(drawn).toEqual(Array(2).fill(await machine.statusLine(input, { ...env, ...DIRECT })));
  expect(filesIn(machine.home).filter((file) => file.includes('/made'))).toEqual([]);
});

describe('is only a cache, so the next menu is right', () => {
  it.each([
    ['killed', ({ pid }) => halt(pid, 'SIGKILL')],
    ['stopped', ({ pid }) => halt(pid, 'SIGSTOP')],
    [
      'without its files',
      ({ machine }) => fs.rmSync(machine.paths.cache, { recursive: true, maxRetries: 3 }),
    ],
  ])('when the daemon is %s', async (_, spoil) => {
    const running = await runningMachine();
    const { machine, session } = running;
    await machine.saved(() => machine.menu());

    await spoil(running);
    // Outside Linux, only the lease shows that a process is stopped.
    if (process.platform !== 'linux') await new Promise((done) => setTimeout(done, 2000));
    session.register('busy');

    expect(barOf(await machine.menu())).toBe('✳ 🔵1');
  });

  it('when the lease has run out, as it has after sleep', async () => {
    const { machine, session, pid } = await runningMachine();
    await machine.saved(() => machine.menu());
    await halt(pid, 'SIGSTOP');
    // The pid file now names a process that runs, so the lease is all that a caller can go by.
    write(machine.paths.daemon, `1 ${machine.agentProcess().pid} 0`);
    const setLease = (ms) =>
      fs.utimesSync(`${machine.paths.drawings}/lease`, new Date(), new Date(Date.now() + ms));
    session.register('busy');

    setLease(60_000);
    const whileLeased = barOf(await machine.menu());
    setLease(-1000);
    const afterwards = barOf(await machine.menu());
    process.kill(pid, 'SIGKILL');

    expect([whileLeased, afterwards]).toEqual(['✳ 🟢1', '✳ 🔵1']);
  });

  it('when a drawing cannot be saved, and doctor names the failure', async () => {
    const { machine, session } = await runningMachine();
    await machine.saved(() => machine.menu());
    const obstacle = `${machine.paths.drawings}/menu-.drawing.tmp`;
    fs.mkdirSync(obstacle);

    await session.hook('UserPromptSubmit');

    expect(barOf(await machine.menu())).toBe('✳ 🔵1');
    await eventually(async () =>
      expect((await machine.cli(['doctor'])).stdout).toMatch(
        /cannot save its drawings[^]*last failed \d+s ago: EISDIR/,
      ),
    );
    fs.rmdirSync(obstacle);
    expect(barOf(await machine.saved(() => machine.menu()))).toBe('✳ 🔵1');
  });
});

describe('an alert', () => {
  const callsOf = (machine, text) => machine.calls().filter((call) => call.includes(text));

  it('is sent once with no menu and no live board', async () => {
    const { machine, session } = await runningMachine();

    await session.ask('npm publish');

    await eventually(() => expect(callsOf(machine, 'npm publish')).toHaveLength(1));
    await machine.menu({ SWIFTBAR: '1' });
    expect(callsOf(machine, 'publish')).toHaveLength(1);
  });

  it("does not wait for tmux's status bar, which keeps to its saved drawing", async () => {
    const { machine, session } = await runningMachine();
    const line = async () =>
      (await machine.cli(['menu', '--host', 'tmux'], { env: { SWIFTBAR: '1' } })).stdout;
    await machine.saved(line);

    await session.ask('npm publish');

    await eventually(() => expect(callsOf(machine, 'publish')).not.toEqual([]));
    expect(await machine.saved(line)).toContain('needs approval');
    expect(callsOf(machine, 'publish')).toEqual([expect.not.stringContaining('swiftbar://')]);
    expect(filesIn(machine.paths.cache).filter((file) => file.endsWith('.drew'))).toEqual([]);
  });

  it('is left to a running menu, which then goes back to saved drawings', async () => {
    const { machine, session } = await runningMachine();
    const menu = () => machine.menu({ SWIFTBAR: '1' });
    await machine.saved(menu);

    await session.ask('npm publish');
    await eventually(async () => {
      await Promise.all([menu(), menu(), menu()]);
      expect(callsOf(machine, 'publish')).not.toEqual([]);
    });

    expect(barOf(await machine.saved(menu))).toBe('✳ 🔴1');
    expect(callsOf(machine, 'publish')).toEqual([expect.stringContaining('swiftbar://notify')]);
  });
});
