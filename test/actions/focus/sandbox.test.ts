import { describe, expect, it } from 'vitest';
import { createDesktop } from '../../support/desktop.ts';
import { read } from '../../support/files.ts';
import { bashRecord, drop } from '../../support/sandbox.ts';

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
  ])('goes to the terminal in which sandbox %s runs as `%s`', async (name, args) => {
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

  it("opens the sandbox's workspace, whatever folder its record names", async () => {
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
