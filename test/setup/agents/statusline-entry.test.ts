import { describe, expect, it } from 'vitest';
import { read, snapshot, statusLineCommandIn, write } from '../../support/files.ts';
import { createWorld } from '../../support/world.ts';

describe('install', () => {
  const THEIRS =
    '\ufeff{\r\n  "statusLine": { "type": "command", "command": "cat | tr \\"\\u00e9\\" \\/ # mine", "padding": 2 },\r\n  "a": 1\r\n}';

  it.each([
    [THEIRS, [], /--tee.*# mine\n}$/],
    [THEIRS, ['replace'], /claudebar statusline$/],
    [THEIRS, ['replace', 'wrap'], /--tee.*# mine/],
    [THEIRS, ['wrap', 'replace', 'replace'], /claudebar statusline$/],
    [THEIRS, ['replace', 'off'], /^cat/],
    ['{"a": 1}', [], /claudebar statusline$/],
    ['{"statusLine": null}', ['wrap'], /claudebar statusline$/],
    ['{"a": 1}', ['replace', 'off'], /^undefined$/],
  ])('on %j with the modes %j is remembered, and undone byte for byte', async (text, modes, command) => {
    const world = createWorld();
    const file = write(`${world.home}/.claude/settings.json`, text);
    await world.cli('install');
    for (const mode of modes) await world.cli('install', '--statusline', mode);
    const installed = snapshot(world.home);

    await world.cli('install');

    expect(snapshot(world.home)).toEqual(installed);
    expect(String(statusLineCommandIn(file))).toMatch(command);
    await world.cli('uninstall');
    expect(read(file)).toBe(text);
  });

  it('leaves alone a status line that the user has set since', async () => {
    const world = createWorld();
    const file = write(`${world.home}/.claude/settings.json`, THEIRS);
    await world.cli('install', '--statusline', 'replace');
    write(file, { ...JSON.parse(read(file).slice(1)), statusLine: { command: 'newer' } });

    await world.cli('uninstall');

    expect(statusLineCommandIn(file)).toBe('newer');
  });
});
