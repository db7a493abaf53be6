import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { filesIn, read, snapshot, write } from '../../support/files.ts';
import { ALL_AGENTS } from '../../support/installed.ts';
import { createWorld } from '../../support/world.ts';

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
    ['.qwen/settings.json', '{\r\n  // mine\r\n  "$version": 4\r\n}'],
    ['.cursor/hooks.json', '{}\n'],
    ['.cursor/hooks.json', '{"version":1,"hooks":{}}'],
    ['.cursor/hooks.json', '{"version":1,"hooks":{"stop":[{"command":"./mine.sh"}]}}'],
    ['.cursor/hooks.json', '{"hooks":{"afterFileEdit":[{"command":"./mine.sh"}]}}'],
  ])('gives %s back byte for byte, and changes nothing the second time', async (name, text) => {
    const world = createWorld();
    const file = write(`${world.home}/${name}`, text);
    await world.cli('install', '--agents', ALL_AGENTS);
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

    const launcher = '"$HOME"/.claudebar/bin/claudebar';
    const command = `[ ! -x ${launcher} ] && exec cat >/dev/null || ${launcher} hook codex`;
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

    const { code, err } = await world.cli('install', '--agents', ALL_AGENTS);

    expect([code, err, filesIn(world.home)]).toEqual([1, expect.stringContaining(cause), [file]]);
  });
});
