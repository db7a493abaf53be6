import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { SETTINGS_FORMAT } from '../../hooks/claude/setup.ts';
import { isHookOf } from '../../setup/agents/hook-commands.ts';
import { emptyKeysIn, itemsFor, withHooks } from '../../setup/agents/json-hooks.ts';
import { createMac } from '../support/fake-mac.ts';
import { filesIn, read, snapshot, write } from '../support/files.ts';
import { createWorld } from '../support/world.ts';

const theirs = { matcher: 'Bash', hooks: [{ type: 'command', command: 'their-tool' }] };
const SETTINGS = { model: 'opus', hooks: { Stop: [theirs], PreToolUse: [theirs] }, env: { A: '1' } };

function setUp(content?, options?) {
  const world = createWorld(options);
  const file = `${world.home}/.claude/settings.json`;
  if (content !== undefined) write(file, content);
  const hooks = () => JSON.parse(read(file).replace('\ufeff', '')).hooks;
  const ourEvents = () =>
    Object.keys(hooks()).filter((event) => JSON.stringify(hooks()[event]).includes('hook claude'));
  return { world, file, hooks, ourEvents };
}

describe('settings.json', () => {
  it.each([
    ['two spaces', `${JSON.stringify(SETTINGS, null, 2)}\n`],
    ['tabs and CRLF', JSON.stringify(SETTINGS, null, '\t').replaceAll('\n', '\r\n')],
    ['one line', JSON.stringify(SETTINGS)],
    ['a byte order mark', `\ufeff${JSON.stringify(SETTINGS, null, 4)}\n\n`],
    [
      'a hand-made layout',
      '{\n    "a": [1,2 , 3],  "n": 1.0, "s": "\\u00e9",\n\n    "env": { "B":"2" }\n}\n',
    ],
    ['an empty object', '{}\n'],
    ['empty hooks', '{\n  "hooks": {}\n}\n'],
    ['an empty event', '{\n  "hooks": {\n    "Stop": []\n  }\n}\n'],
    ['a duplicate key', '{"hooks": {"Stop": []}, "hooks": {"Setup": []}}'],
  ])('with %s comes back byte for byte after install and uninstall', async (_, content) => {
    const { world, file, ourEvents } = setUp(content);

    await world.cli('install');
    expect(ourEvents()).toHaveLength(12);
    await world.cli('uninstall');

    expect(read(file)).toBe(content);
  });

  it("comes back for any settings, and the user's values never change", () => {
    const settings = fc.dictionary(
      fc.string().filter((key) => key !== 'hooks'),
      fc.jsonValue({ maxDepth: 2 }),
      { maxKeys: 4 },
    );
    const hooks = fc.option(
      fc.dictionary(fc.constantFrom('Stop', 'Setup'), fc.array(fc.constant(theirs), { maxLength: 2 })),
      { nil: undefined },
    );

    fc.assert(
      fc.property(settings, hooks, fc.constantFrom(0, 2, '\t'), (others, hooks, indent) => {
        const before = JSON.stringify({ hooks, ...others }, null, indent);
        const edit = {
          format: SETTINGS_FORMAT,
          isOurs: isHookOf('claude'),
          emptyKeys: emptyKeysIn(before, SETTINGS_FORMAT),
        };

        const installed = withHooks(
          before,
          {
            ...edit,
            wanted: itemsFor(
              '/x/bin/claudebar',
              'claude',
              [{ event: 'Stop' }, { event: 'SessionEnd' }],
              SETTINGS_FORMAT,
            ),
          },
          'file',
        );

        expect({ ...JSON.parse(installed), hooks: undefined }).toEqual({
          ...JSON.parse(before),
          hooks: undefined,
        });
        expect(withHooks(installed, { ...edit, wanted: new Map() }, 'file')).toBe(before);
      }),
    );
  });

  it("is written in the file's own layout, after the user's entries", async () => {
    const { world, file, hooks } = setUp(`${JSON.stringify(SETTINGS, null, 4)}\n`);

    await world.cli('install');

    expect(read(file)).toBe(`${JSON.stringify(JSON.parse(read(file)), null, 4)}\n`);
    expect(hooks()).toMatchObject({ Stop: [theirs, {}], PreToolUse: [theirs] });
  });

  it('is backed up before a real change, and a second run changes nothing at all', async () => {
    const { world } = setUp(JSON.stringify(SETTINGS), { env: { CLAUDEBAR_PLUGIN_DIR: '~/plugins' } });
    await world.cli('install');
    const before = snapshot(world.home);

    const { out } = await world.cli('install');

    expect(out).toContain('already installed');
    expect(snapshot(world.home)).toEqual(before);
    expect(filesIn(world.paths.backups).map(read)).toEqual([JSON.stringify(SETTINGS)]);
  });

  it('stays a symbolic link, and its target keeps its mode', async () => {
    const { world, file, ourEvents } = setUp();
    const target = write(`${world.home}/dotfiles/claude.json`, '{}', 0o640);
    fs.mkdirSync(`${world.home}/.claude`);
    fs.symlinkSync('../dotfiles/claude.json', file);

    await world.cli('install');

    expect(fs.lstatSync(file).isSymbolicLink()).toBe(true);
    expect(fs.statSync(target).mode & 0o777).toBe(0o640);
    expect(ourEvents()).toContain('Stop');
  });

  it.each([
    ['a syntax error', (file) => write(file, '{\n  "a": 1,\n}'), 'line 3'],
    ['a comment', (file) => write(file, '// mine\n{}'), 'comment'],
    ['a list', (file) => write(file, '[]'), 'JSON object'],
    ['hooks of the wrong type', (file) => write(file, '{"hooks": []}'), 'JSON object'],
    ['an event of the wrong type', (file) => write(file, '{"hooks": {"Stop": {}}}'), 'must be a list'],
    ['UTF-16', (file) => write(file, Buffer.from('\ufeff{}', 'utf16le')), 'UTF-8'],
    ['no write permission', (file) => write(file, '{}', 0o444), 'read-only'],
    ['a broken link', (file) => fs.symlinkSync('nowhere', file), 'link'],
    ['more than 5 MB', (file) => write(file, ' '.repeat(6_000_000)), '5 MB'],
  ])('with %s is refused by name before anything changes', async (_, spoil, cause) => {
    const { world } = setUp('{}');
    world.env.CLAUDE_CONFIG_DIR = `${world.home}/second`;
    fs.mkdirSync(world.env.CLAUDE_CONFIG_DIR);
    spoil(`${world.home}/second/settings.json`);
    const before = snapshot(world.home);

    const { code, err } = await world.cli('install');

    expect(code).toBe(1);
    expect(err).toContain(`${world.home}/second/settings.json`);
    expect(err).toContain(cause);
    expect(snapshot(world.home)).toEqual(before);
  });

  it('keeps what the user added since, even inside our own group', async () => {
    const { world, file } = setUp();
    await world.cli('install');
    const edited = JSON.parse(read(file));
    edited.hooks.Stop[0].hooks.push(theirs.hooks[0]);
    write(file, { ...edited, model: 'opus' });

    await world.cli('uninstall');

    expect(JSON.parse(read(file))).toEqual({ hooks: { Stop: [{ hooks: theirs.hooks }] }, model: 'opus' });
  });
});

describe('events', () => {
  const BASE = [
    'SessionStart',
    'UserPromptSubmit',
    'PermissionRequest',
    'Notification',
    'Stop',
    'SessionEnd',
  ];
  const MODERN = [...BASE, 'Elicitation', 'ElicitationResult', 'PreCompact', 'PostCompact', 'StopFailure'];

  it.each([
    ['2.1.358', [...MODERN, 'Interrupt']],
    ['2.1.292', MODERN],
    ['2.1.80', [...MODERN, 'PostToolUse', 'PostToolUseFailure']],
    ['2.0.50', [...BASE, 'PostToolUse']],
    [undefined, MODERN],
  ])('suit Claude Code %s, also when it replaces another release', async (version, events) => {
    const { world, ourEvents } = setUp();
    await world.cli('install');
    world.programs.claude = () => version && `Now using node v22.11.0\n${version} (Claude Code)`;

    await world.cli('install');

    expect(ourEvents().sort()).toEqual(events.toSorted());
  });

  it('suit the oldest release that is running', async () => {
    const { world, ourEvents } = setUp();
    world.claude().register('idle', { version: '2.1.292' });

    await world.cli('install');

    expect(ourEvents()).not.toContain('Interrupt');
  });
});

describe('the install as a whole', () => {
  it('makes a private home, and on Linux says how to see the board', async () => {
    const { world } = setUp();

    const { out } = await world.cli('install');

    expect(fs.statSync(world.paths.home).mode & 0o777).toBe(0o700);
    expect(out).toContain('~/.claudebar/bin/claudebar watch');
  });

  it('changes nothing on a dry run', async () => {
    const { world } = setUp('{}');
    const before = snapshot(world.home);

    const { out } = await world.cli('install', '--dry-run');

    expect(out).toContain('~/.claude/settings.json');
    expect(snapshot(world.home)).toEqual(before);
  });

  it('remembers each config directory, for the board and for uninstall', async () => {
    const { world } = setUp('{}');
    const work = `${world.home}/.claude-work`;
    fs.mkdirSync(`${work}/projects`, { recursive: true });
    expect((await world.cli('install')).out).toContain(`CLAUDE_CONFIG_DIR=${work} claudebar install`);

    world.env.CLAUDE_CONFIG_DIR = work;
    await world.cli('install');
    delete world.env.CLAUDE_CONFIG_DIR;
    world.claude({ configDir: work }).register('busy');
    expect((await world.only()).profile).toBe('work');

    await world.cli('uninstall');
    expect(fs.existsSync(`${work}/settings.json`)).toBe(false);
  });

  it('leaves the default directory alone when another is named', async () => {
    const { world, file } = setUp('{ broken', { env: { CLAUDE_CONFIG_DIR: '~/work' } });

    expect((await world.cli('install')).code).toBe(0);
    delete world.env.CLAUDE_CONFIG_DIR;
    expect((await world.cli('uninstall')).code).toBe(0);

    expect(read(file)).toBe('{ broken');
  });

  it('uninstalls from two directories that share one settings file', async () => {
    const { world, file } = setUp();
    await world.cli('install');
    world.env.CLAUDE_CONFIG_DIR = `${world.home}/work`;
    fs.mkdirSync(`${world.home}/work`);
    fs.symlinkSync(file, `${world.home}/work/settings.json`);
    await world.cli('install');

    expect((await world.cli('uninstall')).code).toBe(0);

    expect(read(`${world.home}/work/settings.json`)).toBe('{}\n');
  });

  it('puts the plugin where Argos looks', async () => {
    const { world } = setUp();
    fs.mkdirSync(`${world.home}/.config/argos`, { recursive: true });

    await world.cli('install');

    expect(fs.readdirSync(`${world.home}/.config/argos`)).toEqual(['claudebar.3s.ts']);
  });

  it('keeps the config on uninstall, and leaves no file of its own with --purge', async () => {
    const { world, file } = setUp('{}', { env: { CLAUDEBAR_PLUGIN_DIR: '~/plugins' } });
    const other = write(`${world.home}/plugins/other.1m.sh`, 'echo');
    await world.cli('install');
    await world.cli('uninstall');
    expect(fs.readdirSync(world.paths.home).sort()).toEqual(['backups', 'config']);

    await world.cli('install');
    await world.cli('uninstall', '--purge');

    expect(filesIn(world.home)).toEqual([file, other]);
    expect(fs.existsSync(world.paths.home)).toBe(false);
  });

  it("does not purge other people's files from a shared CLAUDEBAR_HOME", async () => {
    const { world } = setUp(undefined, { env: { CLAUDEBAR_HOME: '~/tools' } });
    const others = ['bin/claudebar', 'lib/other.js', 'notes.txt'].map((name) =>
      write(`${world.home}/tools/${name}`, 'mine'),
    );

    const { code, err } = await world.cli('install');
    await world.cli('uninstall', '--purge');

    expect([code, err]).toEqual([1, expect.stringContaining('CLAUDEBAR_HOME')]);
    expect(filesIn(world.home)).toEqual(others);
  });
});

describe('the Bash claudebar', () => {
  const bashHook = { hooks: [{ type: 'command', command: 'bash ~/.claude/hooks/claude-notify.sh' }] };
  const withBashHooks = () =>
    setUp(
      { hooks: { Stop: [bashHook, theirs], PreToolUse: [bashHook] } },
      { env: { CLAUDEBAR_PLUGIN_DIR: '~/plugins' } },
    );

  it('is replaced, and its values are taken over without running them', async () => {
    const { world, file, hooks } = withBashHooks();
    write(`${world.home}/plugins/claudebar.3s.sh`, '#!/bin/bash');
    write(
      `${world.home}/.claude/notify.conf`,
      'BAR_THEME="cow"\r\nSTALE_HOURS=12 # long\nIDE_CMD="$HOME/Tool box/idea"\nBAR_STYLE=$(echo x)\n',
    );

    const { out } = await world.cli('install');

    expect(out).toMatch(
      /Take over BAR_THEME, STALE_HOURS, IDE_CMD[^]*replace the Bash claudebar's[^]*Not taken.*BAR_STYLE/,
    );
    expect(read(file)).not.toContain('claude-notify');
    expect(hooks().Stop[0]).toEqual(theirs);
    expect(hooks().PreToolUse).toBeUndefined();
    expect(fs.readdirSync(`${world.home}/plugins`)).toEqual(['claudebar.3s.ts']);
    expect((await world.cli('config')).out.split('\n')).toEqual(
      expect.arrayContaining([
        'BAR_THEME=cow',
        'STALE_HOURS=12',
        `IDE_CMD=${world.home}/Tool box/idea`,
        'BAR_STYLE=detailed',
      ]),
    );
  });

  it('has its values taken over together with those that flags give', async () => {
    const { world } = withBashHooks();
    write(`${world.home}/.claude/notify.conf`, 'BAR_THEME=cow\nBUSYBAR_HOST=old\n');

    await world.cli('install', '--name', 'desk');

    expect((await world.cli('config')).out.split('\n')).toEqual(
      expect.arrayContaining(['BAR_THEME=cow', 'BUSYBAR_HOST=desk']),
    );
  });

  it('leaves a hook in which the user runs it with something else, and says so', async () => {
    const mixed = {
      hooks: [{ type: 'command', command: '~/.claude/hooks/claude-notify.sh; afplay ding.aiff' }],
    };
    const { world, hooks } = setUp({ hooks: { Stop: [mixed] } });
    write(`${world.home}/.claude/notify.conf`, '');

    expect((await world.cli('install')).out).toContain('your hooks for Stop');
    expect(hooks().Stop[0]).toEqual(mixed);
  });

  it("is not confused with a user's own script of the same name", async () => {
    const { world, hooks } = withBashHooks();

    await world.cli('install');

    expect(hooks().PreToolUse).toEqual([bashHook]);
  });
});

describe('on macOS', () => {
  const SWIFTBAR = { SwiftBar: '2.1.1' };

  it.each([
    [{}, {}, 'Neither SwiftBar nor xbar'],
    [SWIFTBAR, { PluginDirectory: '~/elsewhere' }, "claudebar's is not there"],
    [SWIFTBAR, { DisabledPlugins: ['claudebar.3s.ts'] }, 'disabled in SwiftBar'],
    [SWIFTBAR, {}, 'SwiftBar is not running'],
  ])('has doctor explain a problem with the menu host: %j %j', async (apps, changed, finding) => {
    const mac = createMac({ apps });
    await mac.world.cli('install');
    mac.apps.SwiftBar?.quit();
    Object.assign(mac.defaults, changed);

    expect((await mac.world.cli('doctor')).out).toContain(finding);
  });
});

describe("an earlier release's bundles", () => {
  async function upgradedHome() {
    const { world } = setUp();
    await world.cli('install', '--no-deps');
    write(`${world.paths.lib}/cli.cjs`, '// an earlier release');
    return { world, earlier: write(`${world.paths.lib}/lazy-run.cjs`, '') };
  }

  it('are removed by an upgrade', async () => {
    const { world, earlier } = await upgradedHome();

    await world.cli('install', '--no-deps');

    expect(fs.existsSync(earlier)).toBe(false);
  });

  it.each(['serve', 'relay'])("stay for as long as that release's %s runs", async (name) => {
    const { world, earlier } = await upgradedHome();
    const pid = world.spawn();
    write(world.paths[name], `1 ${pid} ${world.processes.get(pid).startTicks}`);

    await world.cli('install', '--no-deps');
    await world.cli('install', '--no-deps');
    const stayed = fs.existsSync(earlier);
    world.processes.delete(pid);
    await world.cli('install', '--no-deps');

    expect([stayed, fs.existsSync(earlier)]).toEqual([true, false]);
  });
});
