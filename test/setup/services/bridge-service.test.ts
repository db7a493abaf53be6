import fs from 'node:fs';
import path from 'node:path';
import { parse as parsePlist } from 'plist';
import { describe, expect, it } from 'vitest';
import { filesIn, read, write } from '../../support/files.ts';
import { createWorld } from '../../support/world.ts';

describe("the host's importer", () => {
  const HOME_NAME = `a & "b" 100% $x`;

  it('is a launchd agent that is loaded once, replaces the Bash one, and is unloaded on uninstall', async () => {
    const world = createWorld({ platform: 'darwin', homeName: HOME_NAME });
    const agents = `${world.home}/Library/LaunchAgents`;
    const loaded = new Set([path.basename(write(`${agents}/com.claude.notify.watcher.plist`, ''), '.plist')]);
    world.programs.defaults = () => '';
    world.programs.launchctl = ([verb, target, file]) => {
      const label = verb === 'bootstrap' ? parsePlist(read(file)).Label : path.basename(target);
      if (verb === 'bootstrap')
        return { ok: !loaded.has(label) && fs.existsSync(world.paths.bridge) && Boolean(loaded.add(label)) };
      return { ok: verb === 'print' ? loaded.has(label) : loaded.delete(label) };
    };

    await world.cli('install', '--no-deps');
    await world.cli('install', '--no-deps');

    expect([...loaded]).toEqual(['com.claudebar.bridge']);
    expect(world.commands.filter(([, verb]) => verb === 'bootstrap')).toHaveLength(1);
    expect(filesIn(agents).map((file) => parsePlist(read(file)))).toMatchObject([
      {
        ProgramArguments: [world.paths.launcher, 'bridge', 'import'],
        QueueDirectories: [world.paths.bridge],
      },
    ]);
    await world.cli('uninstall');
    expect([...loaded, ...filesIn(agents)]).toEqual([]);
  });

  it('is a systemd path unit on Linux, and install says so if systemd is not there', async () => {
    const world = createWorld();

    const { code, out } = await world.cli('install');

    expect([code, out]).toEqual([0, expect.stringContaining('systemd did not start the importer')]);
    expect(world.commands).toContainEqual([
      'systemctl',
      '--user',
      'enable',
      '--now',
      'claudebar-bridge.path',
    ]);
    expect(read(`${world.home}/.config/systemd/user/claudebar-bridge.path`)).toContain(
      `DirectoryNotEmpty=${world.paths.bridge}\n`,
    );
  });
});
