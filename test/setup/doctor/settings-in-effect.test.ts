import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { runDoctor } from '../../../setup/doctor/doctor.ts';
import { read, write } from '../../support/files.ts';
import { createWorld } from '../../support/world.ts';

const ABOUT_OTHER_THINGS = /test event|launcher does not start|support is experimental|the importer/;

/** A home with one agent set up, and doctor's current folder at ~/shop/web, in the repository ~/shop. */
async function homeWith(agent, ...flags) {
  const world = createWorld();
  await world.cli('install', '--agents', agent, ...flags);
  const save = (name, content) => write(`${world.home}/${name}`, content);
  save('shop/.git/HEAD', 'ref: refs/heads/main\n');
  save('shop/web/README', '');
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(`${world.home}/shop/web`);
  onTestFinished(() => cwd.mockRestore());
  return {
    world,
    save,
    cwd,
    /** Adds each object to the JSON file of that name, and saves anything else as it is. */
    change(files) {
      for (const [name, content] of Object.entries(files)) {
        const file = `${world.home}/${name}`;
        const isAdded = typeof content === 'object' && fs.existsSync(file);
        save(name, isAdded ? { ...JSON.parse(read(file)), ...content } : content);
      }
    },
    async findings(env = {}) {
      const found = await runDoctor(world.system(env));
      return found
        .filter(({ level, what }) => level !== 'ok' && !ABOUT_OTHER_THINGS.test(what))
        .map(({ level, what, remedy }) => `${level}: ${what}. ${remedy}`);
    },
  };
}

const matching = (patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

describe('Claude Code', () => {
  const [SHARED, LOCAL] = ['shop/web/.claude/settings.json', 'shop/web/.claude/settings.local.json'];
  const OFF = { disableAllHooks: true };
  const THEIR_LINE = { statusLine: { type: 'command', command: 'starship' } };

  it.each([
    ['settings about other things', { [SHARED]: { model: 'opus', allowManagedHooksOnly: true } }, []],
    [
      'hooks off in the project',
      { [SHARED]: OFF },
      [/^broken: ~\/shop\/web\/.claude\/settings.json turns all.*Remove/],
    ],
    [
      'a BOM and CRLF',
      { [LOCAL]: '\ufeff{\r\n"disableAllHooks": true\r\n}' },
      [/^broken: .*settings.local.json/],
    ],
    ['local settings that turn them on again', { [SHARED]: OFF, [LOCAL]: { disableAllHooks: false } }, []],
    [
      "the repository's local settings",
      { 'shop/.claude/settings.local.json': OFF },
      [/^broken: ~\/shop\/.claude/],
    ],
    ['shared settings of a folder above', { 'shop/.claude/settings.json': OFF }, []],
    [
      'hooks off for the user, once',
      { '.claude/settings.json': OFF },
      [/^broken: ~\/.claude\/settings.json/],
    ],
    [
      'a variable in the settings',
      { '.claude/settings.json': { env: { CLAUDE_CODE_SIMPLE: '1' } } },
      [/^broken: .*sets CLAUDE_CODE_SIMPLE/],
    ],
    [
      "the project's status line",
      { [SHARED]: THEIR_LINE },
      [/^broken: ~\/shop.* own status line.*--statusline off/],
    ],
    [
      'a file that does not parse',
      { [SHARED]: '{\n"secret' },
      [/^note: .*settings.json sets \(it is not valid JSON at line 2\)/],
    ],
  ])('with %s', async (_, files, expected) => {
    const home = await homeWith('claude');

    home.change(files);

    expect(await home.findings()).toEqual(matching(expected));
  });

  it("accepts the remedies for a project's status line", async () => {
    const { world, change, findings } = await homeWith('claude');
    const { statusLine } = JSON.parse(read(`${world.home}/.claude/settings.json`));
    change({ [SHARED]: THEIR_LINE, [LOCAL]: { statusLine } });
    expect(await findings()).toEqual([]);

    change({
      [LOCAL]: { statusLine: { type: 'command', command: '~/.claudebar/bin/claudebar statusline' } },
    });
    expect(await findings()).toEqual([]);

    change({ [LOCAL]: '{}' });
    await world.cli('install', '--statusline', 'off');
    expect(await findings()).toEqual([]);
  });

  it("looks in a live session's folder, and for a worktree in the main one", async () => {
    const { world, change, findings } = await homeWith('claude');
    change({
      'api/.claude/settings.local.json': OFF,
      'fix/.git': `gitdir: ${world.home}/api/.git/worktrees/fix\n`,
    });
    const session = world.claude({ cwd: `${world.home}/fix` }).register('idle');
    expect(await findings()).toEqual(matching([/^broken: ~\/api\/.claude\/settings.local.json/]));

    session.kill();
    expect(await findings()).toEqual([]);
  });

  it('looks at the environment, and gets past a named pipe, a link loop and a deleted folder', async () => {
    const { world, cwd, findings } = await homeWith('claude');
    fs.mkdirSync(`${world.home}/shop/web/.claude`);
    execFileSync('mkfifo', [`${world.home}/${SHARED}`]);
    fs.symlinkSync('settings.local.json', `${world.home}/${LOCAL}`);
    expect(await findings({ CLAUDE_CODE_SAFE_MODE: 'true' })).toEqual(
      matching([/^broken: Your environment sets CLAUDE_CODE_SAFE_MODE/, /^note: .*ELOOP/]),
    );

    cwd.mockImplementation(() => fs.realpathSync(`${world.home}/gone`));
    expect(await findings()).toEqual([]);
  });
});

describe('Codex', () => {
  const OFF = /^broken: ~\/.codex\/config.toml turns Codex's hooks off.*Remove "hooks = false"/;
  const EVENTS =
    'session_start user_prompt_submit permission_request pre_tool_use post_tool_use subagent_start subagent_stop stop interrupt session_end';

  /** Saves the config with the records that Codex adds once the user has reviewed the hooks. */
  async function codexWith(config) {
    const home = await homeWith('codex');
    const records = EVENTS.split(' ').map(
      (event) =>
        `[hooks.state."${home.world.home}/.codex/hooks.json:${event}:0:0"]\ntrusted_hash = "sha256:1"\n`,
    );
    const file = home.save(
      '.codex/config.toml',
      `${config.replaceAll('~', home.world.home)}\n${records.join('')}`,
    );
    return { ...home, file };
  }

  it.each([
    ['', []],
    ['[features]\nhooks = false', [OFF]],
    ['\ufeff[ features ] # mine\r\n\t"hooks"=false\r', [OFF]],
    ['features.hooks = false', [OFF]],
    ['features = { apps = true, hooks = false }', [OFF]],
    ['[features]\ncodex_hooks = false', [/^broken: .*Remove "codex_hooks = false"/]],
    ['[features]\ncodex_hooks = false\nhooks = true', []],
    ['note = """\n[features]\nhooks = false\n"""\n[features]\n# hooks = false\n[other]\nhooks = false', []],
    [
      'profile = "work"\n[profiles.work.features]\nhooks = false',
      [/^broken: The profile "work" in ~\/.codex/],
    ],
    ['profile = "work"\nfeatures.hooks = false\nprofiles.work.features.hooks = true', []],
    ['[profiles.work]\nfeatures.hooks = false', [/^note: .*--profile work/]],
    [
      'model = "a"\nkey = secret',
      [/^broken: Codex cannot load ~\/.codex\/config.toml \(it is not valid TOML at line 2\)/],
    ],
  ])('with the config %j', async (config, expected) => {
    expect(await (await codexWith(config)).findings()).toEqual(matching(expected));
  });

  it.each([
    ['projects."~/shop".trust_level = "trusted"', [/^broken: ~\/shop\/.codex\/config.toml turns/]],
    ['projects."~/shop".trust_level = "untrusted"', []],
    ['projects."~".trust_level = "trusted"', [/^note: .*once you trust that project/]],
  ])('with hooks off in the project, and %s', async (config, expected) => {
    const { save, findings } = await codexWith(config);

    save('shop/.codex/config.toml', 'features.hooks = false');

    expect(await findings()).toEqual(matching(expected));
  });

  it("with hooks off in a profile's own file", async () => {
    const { save, findings } = await codexWith('');

    save('.codex/work.config.toml', 'features.hooks = false');

    expect(await findings()).toEqual(matching([/^note: ~\/.codex\/work.config.toml .*--profile work/]));
  });

  it('with one of our hooks switched off', async () => {
    const { file, findings } = await codexWith('');

    write(file, read(file).replace(':stop:0:0"]', '$&\nenabled = false'));

    expect(await findings()).toEqual(matching([/^broken: .*hooks for Stop\. .*\/hooks/]));
  });

  it('with one of our hooks moved from the place where it was reviewed', async () => {
    const { world, change, findings } = await codexWith('');
    const { hooks } = JSON.parse(read(`${world.home}/.codex/hooks.json`));

    hooks.Stop.unshift({ hooks: [{ type: 'command', command: 'theirs' }] });
    change({ '.codex/hooks.json': { hooks } });

    expect(await findings()).toEqual(matching([/^note: .*Hooks need review/]));
  });
});

describe('Gemini CLI', () => {
  const [USER, PROJECT] = ['.gemini/settings.json', 'shop/web/.gemini/settings.json'];
  const TRUSTED = { shop: 'TRUST_FOLDER' };

  it.each([
    [TRUSTED, {}, []],
    [{ 'shop/api': 'TRUST_PARENT' }, {}, []],
    [{ sho: 'TRUST_FOLDER' }, {}, [/^note: .*not trusted, such as ~\/shop\/web/]],
    [{}, { [USER]: { security: { folderTrust: { enabled: false } } } }, []],
    [
      { ...TRUSTED, 'shop/web': 'DO_NOT_TRUST' },
      {},
      [/^broken: ~\/.gemini\/trustedFolders.json marks ~\/shop\/web/],
    ],
    [TRUSTED, { [USER]: { hooksConfig: { enabled: false } } }, [/^broken: ~\/.gemini\/settings.json turns/]],
    [
      TRUSTED,
      { [PROJECT]: '// mine\n{"hooksConfig": {"enabled": false}}' },
      [/^broken: ~\/shop\/web\/.gemini/],
    ],
    [
      TRUSTED,
      { [USER]: { hooksConfig: { disabled: ['claudebar'] } }, [PROJECT]: { hooksConfig: { disabled: [] } } },
      [/^broken: .*"hooksConfig.disabled"/],
    ],
    [TRUSTED, { [USER]: { hooksConfig: { disabled: ['other'] } } }, []],
    [TRUSTED, { [USER]: { tools: { enableHooks: false } } }, [/^note: .*older releases/]],
    [
      TRUSTED,
      {
        'etc/settings.json': { hooksConfig: { enabled: false } },
        [USER]: { hooksConfig: { enabled: true } },
      },
      [/^broken: ~\/etc\/settings.json/],
    ],
    [
      TRUSTED,
      {
        'etc/system-defaults.json': { hooksConfig: { enabled: false } },
        [USER]: { hooksConfig: { enabled: true } },
      },
      [],
    ],
  ])('with the folders %j and the settings %j', async (folders, files, expected) => {
    const { world, change, findings } = await homeWith('gemini');
    const rules = Object.entries(folders).map(([name, level]) => [`${world.home}/${name}`, level]);

    change({ '.gemini/trustedFolders.json': Object.fromEntries(rules), ...files });

    const env = { GEMINI_CLI_SYSTEM_SETTINGS_PATH: `${world.home}/etc/settings.json` };
    expect(await findings(env)).toEqual(matching(expected));
  });
});

it.each([
  ['opencode', { '.config/opencode/cli.json': { plugins: ['-other', { package: 'x' }] } }, []],
  [
    'opencode',
    { '.config/opencode/cli.json': { plugins: ['-claudebar.*'] } },
    [/^broken: .*cli.json.*Add "claudebar.tui"/],
  ],
  ['opencode', { '.config/opencode/cli.json': { plugins: ['-*', 'claudebar.tui'] } }, []],
  ['opencode', { '.config/opencode/cli.json': '{"plugins": ["-*",], // none\n}' }, [/^broken: .*"-\*"/]],
  ['pi', { '.pi/agent/settings.json': { extensions: ['-extensions/other.ts'] } }, []],
  [
    'pi',
    { '.pi/agent/settings.json': { extensions: ['-extensions/claudebar.ts'] } },
    [/^broken: .*pi config/],
  ],
  ['pi', { '.pi/agent/settings.json': { extensions: ['!*.ts'] } }, [/^broken: .*"!\*.ts"/]],
  ['pi', { '.pi/agent/settings.json': { extensions: ['+./extensions/claudebar.ts', '!**'] } }, []],
  ['antigravity', {}, []],
  ['copilot', {}, []],
  ['copilot', { '.copilot/settings.json': { disableAllHooks: true } }, [/^broken: ~\/.copilot\/settings/]],
  ['copilot', { '.copilot/hooks/claudebar.json': { disableAllHooks: true } }, [/^broken: .*claudebar.json/]],
  ['qwen', {}, []],
  ['qwen', { 'shop/web/.qwen/settings.json': { disableAllHooks: true } }, [/^broken: ~\/shop/]],
  ['kimi', {}, []],
  ['cursor', {}, []],
  ['cursor', { '.cursor/hooks.json': { version: undefined } }, [/^note: .*no "version"/]],
])('%s with %j', async (agent, files, expected) => {
  const { change, findings } = await homeWith(agent);

  change(files);

  expect(await findings()).toEqual(matching(expected));
});

it('Antigravity with our hooks switched off', async () => {
  const { world, change, findings } = await homeWith('antigravity');
  const { claudebar } = JSON.parse(read(`${world.home}/.gemini/config/hooks.json`));

  change({ '.gemini/config/hooks.json': { claudebar: { ...claudebar, enabled: false } } });

  expect(await findings()).toEqual(
    matching([/^broken: ~\/.gemini\/config\/hooks.json turns claudebar's hooks off/]),
  );
});

it.each([
  ['opencode', 'OPENCODE_PURE', '1'],
  ['gemini', 'GEMINI_CLI_TRUST_WORKSPACE', 'false'],
  ['qwen', 'QWEN_CODE_SAFE_MODE', '1'],
])('%s with %s=%s', async (agent, variable, value) => {
  const { findings } = await homeWith(agent);

  expect(await findings({ [variable]: value })).toEqual(
    matching([`^broken: Your environment sets ${variable}`]),
  );
});

it('pi with a plugin that was copied from another home', async () => {
  const { world, findings } = await homeWith('pi');
  const file = `${world.home}/.pi/agent/extensions/claudebar.ts`;

  write(file, read(file).replace(/(?<=CLAUDEBAR_LAUNCHER = )".*"/, '"/Users/kim/.claudebar/bin/claudebar"'));

  expect(await findings()).toEqual(matching([/^broken: .*another install, at \/Users\/kim/]));
});

it.each([
  ['claude', '.claude/settings.json'],
  ['codex', '.codex/hooks.json'],
  ['gemini', '.gemini/settings.json'],
  ['antigravity', '.gemini/config/hooks.json'],
  ['copilot', '.copilot/hooks/claudebar.json'],
  ['kimi', '.kimi-code/config.toml'],
])(
  "accepts %s's entries with the launcher's full path too, but not with another home's",
  async (agent, name) => {
    const { world, save, findings } = await homeWith(agent);
    const relative = read(`${world.home}/${name}`);
    const failuresWith = async (home) => {
      save(name, relative.replace(/(\\"\$HOME\\"|~)(?=\/\.claudebar)/g, home));
      return (await findings()).filter((finding) => finding.startsWith('broken'));
    };

    expect(relative).not.toContain(world.home);
    expect(await failuresWith('$1')).toEqual([]);
    expect(await failuresWith(world.home)).toEqual([]);
    expect(await failuresWith('/Users/kim')).toEqual(matching([/lacks claudebar's hooks/]));
  },
);
