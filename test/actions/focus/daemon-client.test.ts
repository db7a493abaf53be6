import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createDesktop } from '../../support/desktop.ts';
import { write } from '../../support/files.ts';
import { codexIn } from '../../support/replay-agents.ts';
import { menuOf } from '../../support/sandbox.ts';
import { MINUTE, SECOND } from '../../support/world.ts';

const REFUSED = expect.stringMatching(/^1 .*not clear which terminal/);

describe('Codex under its daemon', () => {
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
    /** The moments at which clients logged their first frames, by pid. */
    const firstFrames = new Map();
    world.programs.sqlite3 = ([, , query]) =>
      [...firstFrames]
        .filter(([, at]) => Math.abs(at - Number(/ - (\d+)\)/.exec(query)[1])) <= 500)
        .map(([client]) => `pid:${client}:uuid`)
        .join('\n');
    const newId = (at = world.now) =>
      `${at.toString(16).padStart(12, '0').replace(/.{8}/, '$&-')}-7000-8000-000000000000`;
    return {
      world,
      keyboard,
      newId,
      client(tty, args = 'codex') {
        const client = desktop.start(['codex'], { tty, args, env: { TERM_PROGRAM: 'Apple_Terminal' } });
        started.set(client, world.now);
        return client;
      },
      logStart: (client) => firstFrames.set(client, world.now),
      quit: (client) =>
        desktop.tree.splice(
          desktop.tree.findIndex((one) => one.pid === client),
          1,
        ),
      markOpened(id) {
        const file = write(`${world.home}/.codex/tui-thread-reference-capabilities/${id}`, '');
        fs.utimesSync(file, world.now / 1000, world.now / 1000);
      },
      fire: (id, event, fields = {}) => codexIn(world, pid, id)(event, fields),
      session(id = newId(), fields = {}) {
        codexIn(world, pid, id)('UserPromptSubmit', fields);
        world.pass(MINUTE);
        return async () => {
          world.commands.length = 0;
          const { code, err } = await world.cli('focus', id);
          return (
            desktop
              .actions()
              .filter((action) => action.startsWith('osascript'))
              .at(-1)
              ?.slice(-7) ?? `${code} ${err}`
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

  it('marks a result as seen on input in its own terminal, and in no other', async () => {
    const { world, client, newId, fire } = daemon();
    write(world.paths.manifest, { version: 1, hookFiles: [], pluginFiles: [] });
    const [first, second] = ['first', 'second'].map((name) => {
      // A plain file stands in for the tty, which `ps` names relative to /dev.
      const tty = write(`${world.home}/${name}-tty`, '');
      const input = () => fs.utimesSync(tty, world.now / 1000, world.now / 1000);
      input();
      client(`..${tty}`);
      world.pass(2 * SECOND);
      const id = newId();
      fire(id, 'UserPromptSubmit');
      world.pass(MINUTE);
      return { id, input };
    });
    for (const { id } of [first, second]) fire(id, 'Stop');
    await menuOf(world);
    world.pass(MINUTE);

    second.input();
    await menuOf(world);

    const { sessions } = JSON.parse((await world.cli('status', '--json')).out);
    const unseen = Object.fromEntries(sessions.map(({ id, unseen }) => [id, unseen]));
    expect(unseen).toEqual({ [first.id]: true, [second.id]: false });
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

  it.each([
    ['in order', 'with', [0, 1], ['ttys001', 'ttys002']],
    ['in reverse', 'with', [1, 0], ['ttys002', 'ttys001']],
    ['in order', 'without', [0, 1], [REFUSED, REFUSED]],
    ['in reverse', 'without', [1, 0], [REFUSED, REFUSED]],
  ])('when a dialog holds two clients that go on %s, %s a log', async (_, log, order, expected) => {
    const { world, client, logStart, session } = daemon();
    const first = client('ttys001');
    world.pass(MINUTE);
    const clients = [first, client('ttys002')];
    world.pass(3 * SECOND);

    const sessions = order.map((index) => (log === 'with' && logStart(clients[index]), session()));

    expect([await sessions[0](), await sessions[1]()]).toEqual(expected);
  });

  it('tells terminals apart that were both opened before either was prompted', async () => {
    const { world, client, newId, session } = daemon();
    const ids = ['ttys001', 'ttys002'].map((tty) => {
      client(tty);
      world.pass(20 * SECOND);
      return newId(world.now - 18 * SECOND);
    });

    const [second, first] = ids.reverse().map((id) => session(id));

    expect([await first(), await second()]).toEqual(['ttys001', 'ttys002']);
  });

  it('does not go to a terminal that has moved on with /new, until the old session has ended', async () => {
    const { client, newId, fire, session } = daemon();
    client('ttys001');
    const oldId = newId();
    const [old, fresh] = [session(oldId), session()];
    expect([await old(), await fresh()]).toEqual([REFUSED, REFUSED]);

    fire(oldId, 'SessionEnd');

    expect(await fresh()).toBe('ttys001');
  });

  it.each(['stayed open', 'been prompted'])(
    'rules out a terminal whose own session has %s since',
    async (how) => {
      const { world, client, newId, fire, session } = daemon();
      client('ttys001');
      const id = newId();
      const first = session(id);
      fire(id, 'Stop');
      client('ttys002');
      world.pass(MINUTE);
      const second = session();

      if (how === 'stayed open') world.pass(MINUTE);
      else fire(id, 'UserPromptSubmit');

      expect([await first(), await second()]).toEqual(['ttys001', 'ttys002']);
    },
  );

  it('does not take an older terminal for that of a session which was quit', async () => {
    const { world, client, logStart, quit, session } = daemon();
    client('ttys001');
    world.pass(MINUTE);
    const own = client('ttys002');
    logStart(own);
    const focus = session();

    quit(own);

    expect(await focus()).toEqual(REFUSED);
  });

  it('goes to the terminal that resumed a session, and not to the one that created it', async () => {
    const { world, client, newId, logStart, markOpened, session } = daemon();
    logStart(client('ttys001'));
    const id = newId();
    world.pass(30 * MINUTE);

    logStart(client('ttys002', 'codex resume'));
    markOpened(id);

    expect(await session(id)()).toBe('ttys002');
  });

  it.each(['codex --no-daemon', 'codex exec hello', 'codex --cd=/code/blog', 'codex -C ../blog'])(
    'does not take `%s` for a client',
    async (args) => {
      const { client, session } = daemon();
      client('ttys001', args);

      expect(await session()()).toEqual(REFUSED);
    },
  );

  it("does not look for an editor's session in a terminal", async () => {
    const { world, client, newId, session } = daemon();
    client('ttys001');
    const meta = {
      timestamp: new Date(world.now),
      type: 'session_meta',
      payload: { originator: 'codex_vscode' },
    };
    const transcript_path = write(`${world.home}/rollout.jsonl`, `${JSON.stringify(meta)}\n`);

    expect(await session(newId(), { transcript_path })()).toEqual(REFUSED);
  });
});
