import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { swiftBarEnv } from '../../support/fake-swiftbar-item.ts';
import { read, write } from '../../support/files.ts';
import { parseSwiftBar } from '../../support/menu-parsers.ts';
import { createWorld, MINUTE, SECOND } from '../../support/world.ts';

const LIGHTS = [1, 2, 3, 4, 5, 6, 7, 8].map((number) => `claudebar-light-${number}.3s.sh`);

async function installedWorld({ folder = 'plugins', env = swiftBarEnv(), homeName = 'home' } = {}) {
  const world = createWorld({ homeName, env: { ...env, ALERT_NOTIFICATIONS: '0' } });
  const dir = `${world.home}/${folder}`;
  world.env.CLAUDEBAR_PLUGIN_DIR = dir;
  await world.cli('install', '--no-deps');
  const runLight = (name) => {
    const output = execFileSync(`${dir}/${name}`, {
      env: { HOME: world.home, PATH: '/usr/bin:/bin' },
    }).toString();
    return output ? parseSwiftBar(output) : undefined;
  };
  return Object.assign(world, {
    dir,
    plugins: () => fs.readdirSync(dir).sort(),
    setStyle: (style) => world.cli('config', 'set', 'BAR_STYLE', style),
    lights: () => LIGHTS.map(runLight),
    /** Runs the main plugin and then the lights, and returns what the menu bar shows. */
    async menuBar() {
      const { bar } = parseSwiftBar((await world.cli('menu')).out);
      return `${bar.text} [${world
        .lights()
        .map((light) => light?.bar.text ?? '_')
        .join('')}]`;
    },
    session: (name) => world.claude({ cwd: `${world.home}/${name}` }),
  });
}

async function separateWorld(options?) {
  const world = await installedWorld(options);
  await world.setStyle('separate');
  return world;
}

describe('a separate light', () => {
  it.each(['home', `o'brien "x" $y *`])(
    'goes to its session on a click, in a home named %s',
    async (homeName) => {
      const world = await separateWorld({ homeName });
      const key = await world.session('shop').ask('make deploy').key();

      expect(await world.menuBar()).toBe('✳ [🔴_______]');
      expect(world.lights()[0].bar.argv.slice(-2)).toEqual(['focus', key]);
    },
  );

  it('has its row and its actions in its menu, and no hotkey', async () => {
    const world = await separateWorld();
    world.session('shop').ask('make deploy');
    await world.menuBar();

    const { bar, rows } = world.lights()[0];

    expect(rows.filter(({ params }) => !params.alternate).map(({ text }) => text.trim())).toEqual([
      '🔴 shop — needs approval',
      '$ make deploy',
      '│ make deploy',
      '',
      'Snooze for 15m',
      'Snooze for 1h',
      'Snooze for 4h',
      'Rename project…',
      'Rename session…',
      'Dismiss',
    ]);
    expect([bar, ...rows].filter(({ params }) => params.shortcut)).toEqual([]);
  });

  it('keeps its place through every state, a snooze and a dismissal, and goes with its session', async () => {
    const world = await separateWorld();
    const first = world.session('one').work();
    const second = world.session('two').work();
    const click = (text) =>
      world.cli(
        ...world
          .lights()[1]
          .rows.findLast((row) => row.text === text)
          .argv.slice(1),
      );
    const seen = [await world.menuBar()];

    for (const step of [
      () => second.ask(),
      () => click('Snooze for 15m'),
      () => click('End the snooze'),
      () => first.kill(),
      () => click('Dismiss'),
      () => world.session('three').work(),
      () => second.finish(),
    ]) {
      world.pass(SECOND);
      await step();
      seen.push(await world.menuBar());
    }

    expect(seen.map((text) => text.slice(3, -7))).toEqual([
      '🔵🔵',
      '🔵🔴',
      '🔵💤',
      '🔵🔴',
      '_🔴',
      '__',
      '🔵_',
      '🔵🟢',
    ]);
  });

  it('hides while its session works if working sessions are not counted, and then gives way to another', async () => {
    const world = await separateWorld();
    await world.cli('config', 'set', 'BAR_SHOW_WORKING', '0');
    const sessions = [...'abcdefgh'].map((name) => world.session(name).finish());
    await world.menuBar();
    for (const session of sessions) session.work();
    sessions[2].ask();
    expect(await world.menuBar()).toBe('✳ [__🔴_____]');

    world.pass(SECOND);
    world.session('ninth').ask();

    expect(await world.menuBar()).toBe('✳ [🔴_🔴_____]');
  });

  it('follows HIDE_DETAILS', async () => {
    const world = await separateWorld();
    world.session('shop').work('a secret').ask('make secret');
    await world.menuBar();

    await world.cli('config', 'set', 'HIDE_DETAILS', '1');
    await world.menuBar();

    expect(JSON.stringify(world.lights())).not.toContain('secret');
  });

  it('shows no state once the menu has stopped drawing', async () => {
    const world = await separateWorld();
    world.pass(-MINUTE);
    world.session('shop').ask();

    expect(await world.menuBar()).toBe('✳ [⚪_______]');
    expect(world.lights()[0].bar.argv).toBeUndefined();
  });

  it('is refreshed once when its session comes to need the user', async () => {
    const world = await separateWorld();
    world.session('one').work();
    const session = world.session('two').work();
    await world.menuBar();
    world.commands.length = 0;

    session.ask();
    await world.menuBar();
    world.pass(MINUTE);
    await world.menuBar();

    expect(world.commands.filter(([program]) => program === 'open')).toEqual([
      ['open', '-g', 'swiftbar://refreshplugin?name=claudebar-light-2'],
    ]);
  });
});

it('the main item counts the sessions beyond the eighth, and its menu lists them all', async () => {
  const world = await separateWorld();
  for (const name of 'abcdefgh') world.session(name).work();
  await world.menuBar();
  world.session('ninth').ask();
  world.session('tenth').work();

  expect(await world.menuBar()).toBe(`✳ 🔴1 🔵1 [${'🔵'.repeat(8)}]`);
  const { rows } = parseSwiftBar((await world.cli('menu')).out);
  expect(rows.filter(({ params }) => params.param1 === 'focus')).toHaveLength(10);
});

describe("the lights' plugins", () => {
  it('come and go with config set, and leave nothing behind', async () => {
    const world = await installedWorld();
    write(`${world.dir}/weather.1h.sh`, 'mine');

    expect(await world.setStyle('separate')).toEqual({ code: 0, out: '', err: '' });
    expect(world.plugins()).toEqual([...LIGHTS, 'claudebar.3s.ts', 'weather.1h.sh']);
    world.session('shop').ask();
    await world.menuBar();
    await world.setStyle('detailed');

    expect(world.plugins()).toEqual(['claudebar.3s.ts', 'weather.1h.sh']);
    expect(fs.existsSync(world.paths.lights)).toBe(false);
  });

  it("follow a config that was edited by hand, at the menu's next refresh", async () => {
    const world = await installedWorld();

    write(world.paths.config, '\ufeffbar_style = "Separate"\r\n');
    await world.cli('menu');
    expect(world.plugins()).toHaveLength(9);

    write(world.paths.config, '');
    await world.cli('menu');
    expect(world.plugins()).toHaveLength(1);
  });

  it('move with the main plugin, and are brought up to date by an install', async () => {
    const world = await separateWorld();
    const script = read(`${world.dir}/${LIGHTS[0]}`);
    write(`${world.dir}/${LIGHTS[0]}`, 'of an earlier release');
    await world.cli('install', '--no-deps');
    expect(read(`${world.dir}/${LIGHTS[0]}`)).toBe(script);

    world.env.CLAUDEBAR_PLUGIN_DIR = `${world.home}/elsewhere`;
    await world.cli('install', '--no-deps');

    expect([world.plugins(), fs.readdirSync(`${world.home}/elsewhere`).length]).toEqual([[], 9]);
  });

  it('do not come back once the main plugin is gone', async () => {
    const world = await separateWorld();
    for (const name of world.plugins()) fs.rmSync(`${world.dir}/${name}`);

    await world.cli('menu');

    expect(world.plugins()).toEqual([]);
  });

  it.each([
    ['Library/Application Support/xbar/plugins', { XBARDarkMode: 'true' }, 0, 'only SwiftBar', '✳ 🔴'],
    ['.config/argos', { ARGOS_VERSION: '2' }, 0, 'only SwiftBar', '✳ 🔴'],
    ['plugins', swiftBarEnv(), 41, 'limit of 50 files', '✳ 🔴 🔧'],
  ])('are not put in %s for %o with %i other plugins', async (folder, env, others, reason, bar) => {
    const world = await installedWorld({ folder, env });
    for (let index = 0; index < others; index++) write(`${world.dir}/other-${index}.sh`, '');
    world.session('shop').ask();

    expect(await world.setStyle('separate')).toMatchObject({ code: 0, err: expect.stringContaining(reason) });

    expect((await world.cli('menu')).out.split(' |')[0]).toBe(bar);
    expect((await world.cli('doctor')).out).toContain(reason);
    expect(world.plugins()).toHaveLength(1 + others);
  });

  it('take clicks as an argv, not through a shell', async () => {
    const world = await separateWorld();

    expect(read(`${world.dir}/${LIGHTS[0]}`)).toContain('<swiftbar.runInBash>false</swiftbar.runInBash>');
  });
});
