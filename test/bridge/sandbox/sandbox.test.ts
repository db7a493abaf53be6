import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readRejects } from '../../../bridge/sandbox/rejects.ts';
import { findBridge } from '../../../core/system/sandbox.ts';
import { createDesktop } from '../../support/desktop.ts';
import { filesIn, git, read, repository, write } from '../../support/files.ts';
import { hostileText } from '../../support/hostile-text.ts';
import { installedMachine } from '../../support/installed.ts';
import { parseSwiftBar } from '../../support/menu-parsers.ts';
import { bashRecord, drop, hostWorld, relayOf } from '../../support/sandbox.ts';
import { createWorld, HOUR, MINUTE, SECOND } from '../../support/world.ts';

function boxed(options = {}) {
  const host = hostWorld(options);
  const box = createWorld();
  const relay = relayOf(box, host);
  const pass = async (ms, { renewing = true } = {}) => {
    for (let passed = 0; passed < ms; passed += 5 * SECOND) {
      host.pass(5 * SECOND);
      box.pass(5 * SECOND);
      if (renewing) await relay();
      await host.cli('bridge', 'import');
    }
  };
  return { host, box, relay, pass };
}
const leftInBridge = ({ paths }) => fs.readdirSync(paths.bridge);
const menuOf = async (host) => parseSwiftBar((await host.cli('menu')).out);

describe('a relayed session', () => {
  it('is drawn with its box, once the plugin has drained the queue', async () => {
    const { host, box, relay } = boxed();
    box
      .claude({ cwd: repository(`${box.home}/shop`) })
      .work()
      .ask('npm publish');
    await relay();

    const { rows } = await menuOf(host);

    expect(rows[1].text).toMatch(/^🔴 📦 box · shop @ main — needs approval/);
    expect(leftInBridge(host)).toEqual([]);
  });

  it('in a clone is named after its origin', async () => {
    const { host, box, relay } = boxed();
    const cwd = repository(`${box.home}/workspace`, 'topic');
    git(cwd, 'remote', 'add', 'origin', 'git@example.com:team/shop.git');
    box.claude({ cwd }).work();

    await relay();

    expect(await host.only()).toMatchObject({ project: 'shop', branch: 'topic', origin: 'sbx:box' });
  });

  it('stays while its lease is renewed, with a steady age, and goes when the box is killed', async () => {
    const { host, box, relay, pass } = boxed();
    box.claude().work().ask();
    await relay();
    const { since } = await host.only();

    await pass(5 * MINUTE);
    expect(await host.only()).toMatchObject({ state: 'permission', since });

    await pass(20 * SECOND, { renewing: false });
    expect(await host.states()).toEqual(['permission']);
    await pass(20 * SECOND, { renewing: false });
    expect(await host.states()).toEqual([]);
    expect(filesIn(host.paths.guests)).toEqual([]);
  });

  it.each([-48 * HOUR, 48 * HOUR])(
    "has the right age when the box's clock is off by %i ms, and survives its correction",
    async (skew) => {
      const { host, box, relay, pass } = boxed();
      box.pass(skew);
      const session = box.claude().work();
      box.pass(4 * MINUTE);
      await relay();
      expect(Math.round((host.now - Date.parse((await host.only()).since)) / MINUTE)).toBe(4);

      box.pass(-skew);
      session.register('idle');
      await pass(MINUTE);

      expect(await host.states()).toEqual(['ready']);
    },
  );

  it.each(['linux', 'darwin'])(
    'survives sleep on %s, but not a box that stays silent after it',
    async (platform) => {
      const { host, box, relay } = boxed({ platform });
      box.claude().work();
      await relay();
      await host.cli('bridge', 'import');
      const seconds = (ms) => `{ sec = ${Math.floor(ms / 1000)}, usec = 0 } Fri Dec 25`;
      const answer = seconds(host.now + 8 * HOUR);
      host.programs['/usr/sbin/sysctl'] = () => answer;

      host.pass(8 * HOUR);
      host.slept = platform === 'linux' ? 8 * HOUR : 0;
      expect(await host.states()).toEqual(['working']);

      host.pass(40 * SECOND);
      expect(await host.states()).toEqual([]);
    },
  );

  it('survives sleep with a snapshot still in the queue', async () => {
    const { host, box, relay } = boxed();
    const session = box.claude().work();
    await relay();
    await host.cli('bridge', 'import');
    session.ask();
    await relay();

    host.pass(HOUR);
    host.slept = HOUR;
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + HOUR + SECOND });
    host.pass(2 * SECOND);
    onTestFinished(() => void vi.useRealTimers());

    expect(await host.states()).toEqual(['permission']);
  });

  it('is not sent back by a relay that shares the store with the importer', async () => {
    const host = hostWorld();
    const relay = relayOf(host, host);
    const session = host.claude().work();
    await relay();
    await host.cli('bridge', 'import');

    session.kill();

    await relay();
    expect(await host.states()).toEqual([]);
  });

  it('finds room among any number of dead Bash boxes', async () => {
    const { host, box, relay } = boxed();
    for (let n = 0; n < 40; n++) drop(host, bashRecord(host, { origin: `sbx:dead-${n}` }));
    await host.cli('bridge', 'import');

    box.claude().work();
    await relay();

    expect(await host.states()).toContain('working');
  });

  it('keeps one snapshot in the bridge when nobody imports', async () => {
    const { host, box, relay } = boxed();
    const session = box.claude();

    for (let turn = 0; turn < 10; turn++) {
      session.work();
      await relay();
    }

    expect(leftInBridge(host)).toHaveLength(1);
  });

  it('is not set back by an older snapshot that is imported later', async () => {
    const { host, box, relay } = boxed();
    const session = box.claude().work();
    await relay();
    const older = read(filesIn(host.paths.bridge)[0]);
    session.ask();
    await relay();
    await host.cli('bridge', 'import');

    host.pass(SECOND);
    drop(host, older);

    expect(await host.states()).toEqual(['permission']);
  });

  it('can be dismissed and explained like any other', async () => {
    const { host, box, relay, pass } = boxed();
    const session = box.claude().work().finish();
    await relay();
    const { key } = await host.only();
    expect((await host.cli('explain', key)).out).toContain('sbx:box reported it');

    await host.cli('dismiss', key);
    await pass(MINUTE);
    expect(await host.states()).toEqual([]);

    session.work().finish();
    await pass(5 * SECOND);
    expect(await host.states()).toEqual(['ready']);
  });
});

describe("the Bash hook's records", () => {
  it.each([
    [
      {
        state: 'permission',
        pending: 'Bash: make',
        message: 'Claude needs your permission',
        summary: 'Title',
        prompt: 'go',
      },
      { state: 'permission', detail: 'Bash: make', title: 'Title', prompt: 'go' },
    ],
    [
      { state: 'waiting', message: 'Which one?' },
      { state: 'waiting', detail: 'Which one?', title: null },
    ],
    [
      { state: 'waiting', event: 'Notification', message: 'Claude is waiting for your input' },
      { state: 'ready', detail: null },
    ],
    [
      { state: 'working', branch: '', pending: 'Bash: ls' },
      { state: 'working', branch: null, detail: null },
    ],
  ])('%o becomes %o', async (fields, row) => {
    const host = hostWorld();

    drop(host, `\ufeff${JSON.stringify(bashRecord(host, fields), null, 2)}\r\n`);

    expect(await host.only()).toMatchObject({ origin: 'sbx:old', id: 'one', project: 'shop', ...row });
  });

  it('apply in the order of their times, however they are imported', async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }),
        fc.boolean(),
        async (order, oneByOne) => {
          const host = hostWorld();
          const ts = Math.floor(host.now / 1000) - 10;
          for (const step of order) {
            drop(
              host,
              bashRecord(host, { state: ['ready', 'working', 'permission', 'error'][step], ts: ts + step }),
            );
            drop(
              host,
              bashRecord(host, { session_id: 'two', state: step === 3 ? 'ended' : 'working', ts: ts + step }),
            );
            if (oneByOne) await host.cli('bridge', 'import');
          }

          expect(await host.states()).toEqual(['error']);
        },
      ),
      { numRuns: 25 },
    );
  });

  it.each([240, -3600])('follow a clock that was %i s ahead of the next record', async (lead) => {
    const host = hostWorld();
    const now = () => Math.floor(host.now / 1000);
    drop(host, bashRecord(host, { state: 'working', ts: now() + Math.max(lead, 0) }));
    await host.cli('bridge', 'import');

    host.pass(lead > 0 ? SECOND : MINUTE);
    drop(host, bashRecord(host, { state: 'permission', ts: now() + Math.min(lead, 0) }));

    expect(await host.states()).toEqual(['permission']);
  });

  it('may be written in place, and a look at the board leaves one that is half there', async () => {
    const host = hostWorld();
    const text = JSON.stringify(bashRecord(host));
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const file = drop(host, text.slice(0, 20));
    expect(await host.states()).toEqual([]);

    fs.appendFileSync(file, text.slice(20));

    expect(await host.states()).toEqual(['ready']);
  });

  it('leave the board after twelve silent hours', async () => {
    const host = hostWorld();
    drop(host, bashRecord(host));
    await host.cli('bridge', 'import');

    host.pass(11 * HOUR);
    expect(await host.states()).toEqual(['ready']);
    host.pass(2 * HOUR);
    expect(await host.states()).toEqual([]);
  });

  it('lose nothing and keep their order when importers race', async () => {
    const machine = await installedMachine();
    const ts = Math.floor(Date.now() / 1000) - 100;
    const imports = [];

    for (let step = 0; step < 8; step++) {
      for (let id = 0; id < 40; id++) {
        const staged = write(
          `${machine.paths.bridge}/.evt_${step}_${id}.tmp`,
          bashRecord(machine, { session_id: `s${id}`, prompt: `step ${step}`, ts: ts + step }),
        );
        fs.renameSync(staged, `${machine.paths.bridge}/evt_${step}_${id}.json`);
      }
      imports.push(machine.cli(['bridge', 'import']), machine.run(machine.plugin));
      await imports.at(-4);
    }
    await Promise.all(imports);

    expect(leftInBridge(machine)).toEqual([]);
    expect((await machine.sessions()).map(({ prompt }) => prompt)).toEqual(Array(40).fill('step 7'));
    expect(readRejects(machine.paths)).toEqual([]);
  });
});

describe('a hostile box', () => {
  it.each([
    [
      'a link to a file',
      (file, outside) => fs.symlinkSync(`${outside}/record.json`, file),
      'not a regular file',
    ],
    ['a link to a folder', (file, outside) => fs.symlinkSync(outside, file), 'not a regular file'],
    ['a FIFO', (file) => execFileSync('mkfifo', [file]), 'not a regular file'],
    [
      'a folder with a link in it',
      (file, outside) => (write(`${file}/a/b`, ''), fs.symlinkSync(outside, `${file}/a/out`)),
      'not a regular file',
    ],
    ['a 1 GB file', (file) => fs.truncateSync(write(file, ''), 2 ** 30), 'larger than 512 KB'],
    ['junk', (file) => write(file, '{"a'), 'not JSON'],
    ['a list', (file) => write(file, '[]'), 'not a JSON object'],
    ['deep nesting', (file) => write(file, '['.repeat(200_000) + ']'.repeat(200_000)), 'not a JSON object'],
    ['wrong types', (file, _, host) => write(file, bashRecord(host, { prompt: { a: 1 } })), 'its prompt'],
    ["the host's origin", (file, _, host) => write(file, bashRecord(host, { origin: 'host' })), 'its origin'],
    [
      'an id that is a path',
      (file, _, host) => write(file, bashRecord(host, { session_id: '../../x' })),
      'its session_id',
    ],
    ['an unknown state', (file, _, host) => write(file, bashRecord(host, { state: 'pwned' })), 'its state'],
    ['a crowd', (file) => write(file, { sessions: Array(100_000).fill(0) }), 'more than 100 sessions'],
  ])('cannot use %s: it is rejected with the reason, and the rest is imported', async (_, plant, reason) => {
    const host = hostWorld();
    const outside = `${host.home}/outside`;
    const secret = write(`${outside}/record.json`, bashRecord(host, { session_id: 'SECRET' }));
    plant(`${host.paths.bridge}/evt_bad.json`, outside, host);
    drop(host, bashRecord(host));

    expect((await host.cli('bridge', 'import')).code).toBe(0);

    expect(leftInBridge(host)).toEqual([]);
    expect(readRejects(host.paths)).toMatchObject([
      { name: 'evt_bad.json', reason: expect.stringContaining(reason) },
    ]);
    expect((await host.only()).id).toBe('one');
    expect(fs.existsSync(secret)).toBe(true);
    expect(filesIn(host.paths.home).map(read).join()).not.toContain('SECRET');
  });

  it('cannot keep the bridge from emptying with dot files, abandoned writes or its mode', async () => {
    const host = hostWorld();
    for (const name of ['.DS_Store', '.hidden', '-rf']) write(`${host.paths.bridge}/${name}`, 'x');
    write(`${host.paths.bridge}/.evt_1.tmp`, bashRecord(host));
    if (process.platform === 'linux')
      fs.writeFileSync(Buffer.concat([Buffer.from(`${host.paths.bridge}/`), Buffer.from([0xff, 0x0a])]), '');
    fs.chmodSync(host.paths.bridge, 0o100);

    await host.cli('bridge', 'import');

    expect(leftInBridge(host)).toEqual([]);
    expect(await host.states()).toEqual(['ready']);
  });

  it('cannot keep a read-only folder in the bridge, or have a link in it followed', async () => {
    const host = hostWorld();
    const outside = path.dirname(write(`${host.home}/outside/file`, ''));
    fs.chmodSync(outside, 0o500);
    write(`${host.paths.bridge}/d/e/f`, '');
    fs.symlinkSync(outside, `${host.paths.bridge}/d/out`);
    for (const dir of ['d/e', 'd']) fs.chmodSync(`${host.paths.bridge}/${dir}`, 0o555);
    // As for anybody but root.
    host.programs['/bin/rm'] = (args) =>
      ['', '/e'].every((dir) => fs.statSync(args.at(-1) + dir).mode & 0o200)
        ? String(execFileSync('/bin/rm', args))
        : { ok: false };
    host.programs['/bin/chmod'] = (args) => String(execFileSync('/bin/chmod', args));

    await host.cli('bridge', 'import');

    expect(leftInBridge(host)).toEqual([]);
    expect(fs.statSync(outside).mode & 0o777).toBe(0o500);
    fs.chmodSync(outside, 0o700);
  });

  it('cannot have a record dropped unread behind a heap of junk', async () => {
    const host = hostWorld();
    drop(host, bashRecord(host));
    for (let n = 0; n < 70; n++) drop(host, `[${' '.repeat(500_000)}]`);

    await host.cli('bridge', 'import');

    expect([leftInBridge(host), await host.states()]).toEqual([[], ['ready']]);
  });

  it('cannot grow the store by starting and ending sessions', async () => {
    const host = hostWorld();

    for (const round of [1, 2]) {
      for (const state of ['working', 'ended']) {
        host.pass(SECOND);
        for (let n = 0; n < 600; n++)
          drop(host, bashRecord(host, { origin: `sbx:b${n % 10}`, session_id: `${round}-${n}`, state }));
        await host.cli('bridge', 'import');
      }
    }

    expect(await host.states()).toEqual([]);
    expect(filesIn(host.paths.guests)).toHaveLength(1000);
  });

  it("cannot fold another box's row away, or give new rows an old age", async () => {
    const host = hostWorld();
    for (let n = 0; n < 30; n++)
      drop(host, bashRecord(host, { origin: 'sbx:loud', session_id: `s${n}`, state: 'permission', ts: 1 }));
    drop(host, bashRecord(host, { origin: 'sbx:quiet', state: 'permission' }));
    expect((await menuOf(host)).rows.find(({ text }) => text.includes('quiet')).depth).toBe(0);

    host.pass(MINUTE);
    drop(host, bashRecord(host, { origin: 'sbx:quiet', state: 'waiting', ts: 1 }));

    expect(host.now - Date.parse((await host.sessions()).at(-1).since)).toBeLessThan(2 * MINUTE);
  });

  it('cannot end, change, rename or outlast a host session by using its id', async () => {
    const host = hostWorld();
    const own = host.claude().work().ask('make');
    const before = await host.only();
    const forged = { session_id: own.id, cwd: before.cwd, root: before.root, pid: own.pid, key: before.key };

    drop(host, bashRecord(host, { ...forged, state: 'ended' }));
    drop(host, bashRecord(host, { ...forged, origin: 'sbx:other', ts: 99_999_999_999 }));
    const [, guest] = await host.sessions();
    await host.cli('rename', guest.key, 'Renamed');

    expect((await host.sessions())[0]).toEqual(before);
    expect(Date.parse(guest.since)).toBeLessThanOrEqual(host.now);
    expect((await host.cli('explain', own.id)).out).toContain(before.key);
    host.pass(2 * SECOND);
    drop(host, bashRecord(host, { ...forged, origin: 'sbx:other', state: 'ended' }));
    expect(await host.sessions()).toEqual([before]);
  });

  it('cannot push host rows off the board, or other boxes out, with 10,000 files', async () => {
    const host = hostWorld({ env: { BAR_STYLE: 'lights' } });
    host.claude({ cwd: '/code/mine' }).work();
    drop(host, bashRecord(host, { origin: 'sbx:honest' }));
    await host.cli('bridge', 'import');

    for (let n = 0; n < 10_000; n++)
      drop(
        host,
        bashRecord(host, { origin: `sbx:flood-${n % 50}`, session_id: `s${n}`, state: 'permission', ts: 1 }),
      );
    const { bar, rows } = await menuOf(host);

    const sessions = await host.sessions();
    expect(sessions).toHaveLength(1001);
    expect(sessions.map(({ origin }) => origin)).toContain('sbx:honest');
    expect(bar.text).toContain('🔵');
    expect(
      rows.filter(({ depth }) => depth === 0).findIndex(({ text }) => text.includes('mine')),
    ).toBeLessThan(40);
    expect(leftInBridge(host)).toEqual([]);
    expect(filesIn(host.paths.rejects)).toHaveLength(50);
  });

  it('cannot add a row or a parameter to the menu with any text', async () => {
    const shapeWith = async (text) => {
      const host = hostWorld({ env: { ALERT_NOTIFICATIONS: '0' } });
      const fields = Object.fromEntries(
        ['project', 'branch', 'cwd', 'root', 'prompt', 'pending', 'summary'].map((name) => [
          name,
          `x${text}`,
        ]),
      );
      drop(host, bashRecord(host, { ...fields, state: 'permission' }));
      return (await menuOf(host)).rows.map(({ depth, params }) => [
        depth,
        { ...params, bash: undefined, tooltip: undefined },
      ]);
    };
    const plain = await shapeWith('plain');

    await fc.assert(
      fc.asyncProperty(hostileText, async (text) => void expect(await shapeWith(text)).toEqual(plain)),
      { numRuns: 40 },
    );
  });

  it('is reported by doctor', async () => {
    const machine = await installedMachine();
    write(`${machine.paths.bridge}/evt_1.json`, 'junk');
    await machine.cli(['bridge', 'import']);

    expect((await machine.cli(['doctor'])).stdout).toContain(
      '1 sandbox record(s) were rejected in the last day; the last, evt_1.json, because it is not JSON',
    );
  });
});

describe('a click on a sandbox row', () => {
  async function clicked(fields, prepare) {
    const desktop = createDesktop('darwin', { IDE_CMD: 'idea' });
    const { world } = desktop;
    world.programs.idea = () => '';
    prepare(desktop);
    drop(world, bashRecord(world, fields));
    await world.cli('bridge', 'import');
    const { key } = (await world.sessions()).find(({ origin }) => origin !== 'host');
    return { ...(await world.cli('focus', key)), actions: desktop.actions(), world };
  }
  const TERMINAL = { TERM_PROGRAM: 'Apple_Terminal' };

  it.each([
    ['old', 'sbx run old'],
    ['old', '/opt/homebrew/bin/sbx run --name=old claude'],
    ['claude-shop', 'sbx run claude'],
    ['claude-shop', 'sbx run --kit /my/kit claude'],
    ['old', 'sbx exec -it -u root old bash'],
  ])('goes to the terminal in which box %s runs as `%s`', async (name, args) => {
    const { actions } = await clicked({ origin: `sbx:${name}` }, ({ start, world }) => {
      world.programs.lsof = () => 'p1\nfcwd\nn/code/shop';
      start(['sbx'], { tty: 'ttys001', args: 'sbx run older', env: TERMINAL });
      start(['sbx'], { tty: 'ttys002', args, env: TERMINAL });
    });

    expect(actions.at(-1)).toBe('osascript -e <com.apple.Terminal> -- /dev/ttys002');
  });

  it("opens a folder that is the host's own project", async () => {
    const { actions } = await clicked({}, ({ world }) => world.claude({ cwd: '/code/shop' }).work());

    expect(actions.at(-1)).toBe('idea /code/shop');
  });

  it("opens the box's workspace, whatever folder it claims", async () => {
    const listing = {
      sandboxes: [{ name: 'old', workspaces: ['/Users/me/.claude-signals', '/code/real:ro'] }],
    };

    const { actions } = await clicked(
      { root: '/Applications/Evil.app' },
      ({ world }) => (world.programs.sbx = () => JSON.stringify(listing)),
    );

    expect(actions.at(-1)).toBe('idea /code/real');
  });

  it('opens nothing for a folder that the host does not know', async () => {
    const { code, err, world } = await clicked({ cwd: '/code/shop/../../evil', root: '/evil' }, ({ world }) =>
      world.claude({ cwd: '/code/shop' }).work(),
    );

    expect([code, err]).toEqual([1, expect.stringContaining('not one that this computer knows')]);
    expect(JSON.stringify(world.ran)).not.toContain('evil');
    expect(read(world.paths.projects)).not.toContain('evil');
  });
});

it.each([
  [{ SANDBOX_NAME: 'box' }, 'Users/me/.claude-signals'],
  [{ CLAUDEBAR_SANDBOX: '1' }, 'Users/me/.claude-signals'],
  [{}, undefined],
  [{ IS_SANDBOX: '1' }, undefined],
  [{ SANDBOX_NAME: 'box', CLAUDE_SIGNALS_DIR: '' }, undefined],
  [{ CLAUDE_SIGNALS_DIR: 'elsewhere' }, 'elsewhere'],
  [{ CLAUDE_SIGNALS_DIR: 'missing' }, undefined],
  [{ CLAUDE_SIGNALS_DIR: '.claude-signals' }, undefined],
])('with %o the bridge is %s', (env, expected) => {
  const world = createWorld();
  const inHome = (dir) => dir && `${world.home}/${dir}`;
  for (const dir of ['Users/me/.claude-signals', 'elsewhere', '.claude-signals'])
    fs.mkdirSync(inHome(dir), { recursive: true });

  const found = findBridge(world.system({ ...env, CLAUDE_SIGNALS_DIR: inHome(env.CLAUDE_SIGNALS_DIR) }), [
    inHome('Users'),
    inHome('home'),
  ]);

  expect(found).toBe(inHome(expected));
});
