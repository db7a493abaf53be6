import { describe, expect, it } from 'vitest';
import { createDesktop } from '../../support/desktop.ts';
import { codexIn } from '../../support/replay-agents.ts';
import { MINUTE, SECOND } from '../../support/world.ts';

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
