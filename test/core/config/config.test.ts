import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { configTemplate } from '../../../core/config/edit.ts';
import { loadConfig } from '../../../core/config/load.ts';
import { SETTING_KEYS, SETTINGS, SETTINGS_BY_FEATURE } from '../../../core/config/settings.ts';
import { filesIn, read, write } from '../../support/files.ts';
import { PACKAGE } from '../../support/installed.ts';
import { createWorld } from '../../support/world.ts';

function load(content, env = {}) {
  const { paths } = createWorld();
  write(paths.config, content);
  return loadConfig(paths, env);
}

describe('reading', () => {
  it.each([
    'BAR_STYLE=lights\nSTALE_HOURS=2',
    '\ufeffBAR_STYLE=lights\r\n\r\nSTALE_HOURS=2\r\n',
    'export BAR_STYLE="lights" # mine\n  STALE_HOURS = \'2\'\n',
    'bar_style=Lights\rStale_Hours=2.0',
    'BAR_STYLE=minimal\nSTALE_HOURS=2\nBAR_STYLE=lights\nBAR_THEME=\n',
  ])('understands %j', (content) => {
    expect(load(content)).toMatchObject({
      config: { BAR_STYLE: 'lights', STALE_HOURS: 2, BAR_THEME: 'default' },
      problems: [],
    });
  });

  it('lets the environment win', () => {
    expect(load('BAR_STYLE=lights', { BAR_STYLE: 'minimal' }).config.BAR_STYLE).toBe('minimal');
  });

  it.each([
    ['STALE_HOURS=1,5', 'STALE_HOURS=1,5 is not valid'],
    ['STALE_HOURS=$(reboot)', 'STALE_HOURS=$(reboot) is not valid'],
    ['STALE_HOUR=3', 'STALE_HOUR is not a setting'],
    ['\nSTALE_HOURS 3', 'Line 2 of ~/.claudebar/config is not KEY=value'],
    [Buffer.from('\ufeffSTALE_HOURS=3', 'utf16le'), 'plain UTF-8'],
  ])('keeps the default and names the cause for case %#', (content, complaint) => {
    const { config, problems } = load(content);

    expect(config.STALE_HOURS).toBe(1);
    expect(JSON.stringify(problems)).toContain(complaint);
  });

  it('names a bad value on the board, with what is accepted', async () => {
    const world = createWorld();
    write(world.paths.config, 'BAR_STYLE=fancy');

    expect((await world.cli('menu')).out).toMatch(
      /^✳ 🔧[^]*BAR_STYLE=fancy[^]*detailed, minimal, lights, separate or pixel/,
    );
  });

  it('has a template that changes nothing, and defaults that are all valid', () => {
    expect(load(configTemplate())).toEqual(load(''));
    expect(Object.values(load('').config)).not.toContain(undefined);
  });
});

describe('config set', () => {
  it.each([
    ['# why\nBAR_STYLE="minimal" # was\nSTALE_HOURS=2\n', '# why\nBAR_STYLE=lights # was\nSTALE_HOURS=2\n'],
    ['\ufeffexport bar_style = minimal\r\n# end\r\n', '\ufeffexport bar_style = lights\r\n# end\r\n'],
    ['# BAR_STYLE=detailed\nSTALE_HOURS=2', '# BAR_STYLE=detailed\nBAR_STYLE=lights\nSTALE_HOURS=2'],
    ['STALE_HOURS=2', 'STALE_HOURS=2\nBAR_STYLE=lights\n'],
  ])('changes only that value in %j', async (before, after) => {
    const world = createWorld();
    write(world.paths.config, before);

    await world.cli('config', 'set', 'BAR_STYLE', 'lights');

    expect(read(world.paths.config)).toBe(after);
    expect((await world.cli('config', 'get', 'bar_style')).out).toBe('lights\n');
  });

  it.each(["/Apps/It's #1/idea", '$& "x"', ''])('gives back the value %j', async (value) => {
    const world = createWorld();
    await world.cli('config', 'set', 'IDE_CMD', 'first');

    await world.cli('config', 'set', 'IDE_CMD', value);

    expect((await world.cli('config', 'get', 'IDE_CMD')).out).toBe(`${value}\n`);
  });

  it.each([
    ['BAR_STYLE', 'fancy'],
    ['NO_SUCH', '1'],
    ['IDE_CMD', 'a\nBAR_STYLE=lights'],
  ])('refuses %s=%j', async (key, value) => {
    const world = createWorld();

    expect((await world.cli('config', 'set', key, value)).code).toBe(2);
    expect(fs.existsSync(world.paths.config)).toBe(false);
  });
});

describe('config unset', () => {
  it.each([
    ['# why\nBAR_STYLE="minimal" # was\nSTALE_HOURS=2\n', '# why\nSTALE_HOURS=2\n'],
    ['\ufeffexport bar_style = minimal\r\n\r\n# end\r\n', '\ufeff\r\n# end\r\n'],
    ['BAR_STYLE=pixel\n# BAR_STYLE=lights\n  Bar_Style: minimal', '# BAR_STYLE=lights\n'],
    ['STALE_HOURS=2\rBAR_STYLE=lights\rBAR_THEME=cow', 'STALE_HOURS=2\rBAR_THEME=cow'],
    ['BUSYBAR_STYLE=board\nBAR_STYLE=\nIDE_CMD=BAR_STYLE=x\n', 'BUSYBAR_STYLE=board\nIDE_CMD=BAR_STYLE=x\n'],
    ['STALE_HOURS=2', 'STALE_HOURS=2'],
  ])('removes only that setting from %j', async (before, after) => {
    const world = createWorld();
    write(world.paths.config, before);

    expect(await world.cli('config', 'unset', 'bar_style')).toEqual({ code: 0, out: '', err: '' });

    expect(read(world.paths.config)).toBe(after);
    expect((await world.cli('config', 'get', 'BAR_STYLE')).out).toBe('detailed\n');
  });

  it.each(['STALL_SECONDS', 'CCBIT_STALL'])('removes both names of %s', async (name) => {
    const world = createWorld();
    write(world.paths.config, 'CCBIT_STALL=5\nBAR_THEME=cow\nSTALL_SECONDS=9\n');

    await world.cli('config', 'unset', name);

    expect(read(world.paths.config)).toBe('BAR_THEME=cow\n');
  });

  it('removes a misspelt key, and leaves the setting that it resembles', async () => {
    const world = createWorld();
    write(world.paths.config, 'STALE_HOUR=5\nSTALE_HOURS=2\n');

    expect((await world.cli('config', 'unset', 'stale_hour')).code).toBe(0);

    expect(read(world.paths.config)).toBe('STALE_HOURS=2\n');
  });

  it('creates no file', async () => {
    const world = createWorld();

    expect((await world.cli('config', 'unset', 'BAR_STYLE')).code).toBe(0);
    expect(filesIn(world.home)).toEqual([]);
  });
});

it.each([
  ['set STALL_SECONDS 5', 'STALL_SECONDS'],
  ['set STALL_SECONDS 5', 'CCBIT_STALL'],
  ['unset STALL_SECONDS', 'STALL_SECONDS'],
  ['unset STALL_SECONDS', 'CCBIT_STALL'],
])('config %s says that %s in the environment wins', async (command, variable) => {
  const { code, err } = await createWorld({ env: { [variable]: '9' } }).cli('config', ...command.split(' '));

  expect([code, err]).toEqual([0, expect.stringContaining(`${variable} in the environment wins`)]);
});

it('config list prints every setting, and no secret', async () => {
  const world = createWorld();
  write(world.paths.config, 'BAR_THEME=cow\nGLM_API_KEY=hunter2');

  const lines = (await world.cli('config', 'list')).out.trimEnd().split('\n');

  expect(lines.map((line) => line.split('=')[0])).toEqual(SETTING_KEYS);
  expect(lines).toEqual(expect.arrayContaining(['BAR_THEME=cow', 'GLM_API_KEY=…']));
});

describe('a name that is not a setting', () => {
  it.each([
    ['BAR_STLYE', 'BAR_STYLE'],
    ['stale-hours', 'STALE_HOURS'],
    ['hideDetails', 'HIDE_DETAILS'],
    ['ALERT_SOUND', 'ALERT_SOUNDS'],
    ['CCBIT_STAL', 'STALL_SECONDS'],
    ['theme', 'BAR_THEME'],
    ['sound', 'ALERT_SOUNDS'],
    ['HUB_TOKEN', 'BUSYBAR_HUB_TOKEN'],
    ['NO_SUCH', undefined],
    ['EDITOR', undefined],
    ['_', undefined],
  ])('%s suggests %s, in each command and on the board', async (name, meant) => {
    const world = createWorld();
    const suggestionIn = (text) => /did you mean (\w+)\?/i.exec(text)?.[1];

    for (const args of [
      ['get', name],
      ['set', name, '1'],
      ['unset', name],
    ]) {
      const { code, err } = await world.cli('config', ...args);
      expect([code, suggestionIn(err)]).toEqual([2, meant]);
    }
    write(world.paths.config, `${name}=1`);
    expect((await world.board()).problems.map(({ remedy }) => suggestionIn(remedy))).toEqual([meant]);
  });
});

describe('docs/configuration.md', () => {
  const page = read(`${PACKAGE}/docs/configuration.md`);
  const section = page.split('\n## ').find((text) => text.startsWith('Settings\n'));

  function rowsIn(text) {
    const rows = text.split('\n').filter((line) => /^\| `[A-Z_]+` /.test(line));
    return rows.map((line) =>
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim().replaceAll('`', '')),
    );
  }

  it('describes every setting as the code does, in the same order', () => {
    expect(rowsIn(section)).toEqual(
      SETTING_KEYS.map((key) => [key, SETTINGS[key].default, SETTINGS[key].accepts, SETTINGS[key].meaning]),
    );
  });

  it('lists each setting under the heading of its feature', () => {
    const tables = section.split('\n### ').slice(1);

    expect(tables.map((text) => [text.split('\n')[0], rowsIn(text).map(([key]) => key)])).toEqual(
      Object.entries(SETTINGS_BY_FEATURE).map(([feature, settings]) => [feature, Object.keys(settings)]),
    );
  });
});
