import fs from 'node:fs';
import path from 'node:path';
import { transform } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { launcherScript } from '../../../setup/program/launcher.ts';
import { filesIn, read, write } from '../../support/files.ts';
import { emptyMachine, installedMachine, PACKAGE } from '../../support/installed.ts';
import { parseSwiftBar, parseXbar } from '../../support/menu-parsers.ts';

const request = {
  hook_event_name: 'PermissionRequest',
  session_id: 's',
  tool_name: 'Bash',
  tool_input: { command: 'make' },
};
const SILENT = { exitCode: 0, stdout: '', stderr: '' };

it('installs from the packed tarball, and works after the package is deleted', async () => {
  const machine = emptyMachine();
  const unpacked = `${machine.home}/node_modules/claudebar`;
  const packed = await machine.run('npm', ['pack', '--offline', '--silent', PACKAGE]);
  fs.mkdirSync(unpacked, { recursive: true });
  await machine.run('tar', ['-xzf', packed.stdout, '-C', unpacked, '--strip-components=1']);
  fs.symlinkSync(`${PACKAGE}/node_modules`, `${unpacked}/node_modules`);

  expect(await machine.run('node', [`${unpacked}/cli/claudebar.js`, 'install', '--no-deps'])).toMatchObject({
    exitCode: 0,
    stderr: '',
  });
  fs.rmSync(unpacked, { recursive: true });

  await machine.hook(request, { CLAUDE_PID: `${machine.agentProcess().pid}` });
  expect(parseSwiftBar((await machine.run(machine.plugin)).stdout).bar.text).toBe('✳ 🔴1');
  expect((await machine.cli(['install', '--no-deps'])).stdout).toContain('already installed');
  expect((await machine.cli(['uninstall', '--purge'])).exitCode).toBe(0);
  expect(fs.existsSync(machine.paths.home)).toBe(false);
});

it.each(['plain', "O'Brien's home", `a "b" 'c' $d \`e\` *`])(
  'goes from hook to menu to click in a home named %s',
  async (name) => {
    const machine = await installedMachine(name);
    const agent = machine.agentProcess();
    expect(await machine.hook(request, { CLAUDE_PID: `${agent.pid}` })).toMatchObject(SILENT);

    const { rows } = parseXbar(
      (await machine.run(machine.plugin, [], { env: { XBARDarkMode: 'true', PATH: '/nowhere' } })).stdout,
    );
    const [program, ...args] = rows.find(({ params }) => params.alternate).argv;
    await machine.run(program, args);

    expect(rows.map(({ text }) => text.trim())).toContain('$ make');
    expect(await machine.sessions()).toEqual([]);
  },
);

it('takes a row off the menu when its process is killed', async () => {
  const machine = await installedMachine();
  const agent = machine.agentProcess();
  await machine.hook(request, { CLAUDE_PID: `${agent.pid}` });
  expect(await machine.sessions()).toHaveLength(1);

  agent.kill('SIGKILL');
  await agent;

  expect(parseSwiftBar((await machine.run(machine.plugin)).stdout).bar.text).toBe('✳');
});

it('writes a plugin that is valid TypeScript and is run without a login shell', async () => {
  const script = read((await installedMachine()).plugin);

  await expect(transform(script, { loader: 'ts' })).resolves.toBeDefined();
  expect(script).toContain('<swiftbar.runInBash>false</swiftbar.runInBash>');
});

describe('a hook', () => {
  it.each(['', 'not json', '[]', '{"hook_event_name":7}'])(
    'is silent about the payload %j, and leaves a line for doctor',
    async (payload) => {
      const machine = await installedMachine();

      expect(await machine.hook(payload)).toMatchObject(SILENT);
      expect((await machine.cli(['doctor'])).stdout).toMatch(/hook claude failed \d+s ago: the payload/);
    },
  );

  it.each([
    ['the home is gone', ({ home }) => fs.rmSync(home, { recursive: true })],
    ['its bundle is damaged', ({ lib }) => write(`${lib}/hook.cjs`, '{{{')],
    ['the store is a file', ({ sessions }) => write(sessions, '')],
  ])('is silent when %s', async (_, spoil) => {
    const machine = await installedMachine();
    spoil(machine.paths);

    expect(await machine.hook(request)).toMatchObject(SILENT);
  });

  it.each(['/usr/bin/false', 'crashing'])('is recorded though the saved Node is %s', async (node) => {
    const machine = await installedMachine();
    const crashing = write(`${machine.home}/node`, '#!/bin/sh\nkill -ABRT $$\n', 0o755);
    write(machine.paths.nodePath, `${node === 'crashing' ? crashing : node}\n`);

    expect(await machine.hook(request, { CLAUDE_PID: `${machine.agentProcess().pid}` })).toMatchObject(
      SILENT,
    );

    expect(await machine.sessions()).toMatchObject([{ state: 'permission' }]);
  });

  it("is not affected by a project's NODE_OPTIONS", async () => {
    const machine = await installedMachine();

    await machine.hook(request, { NODE_OPTIONS: '--require ./missing.js' });

    expect(await machine.sessions()).toHaveLength(1);
  });
});

describe('after the recorded Node is gone', () => {
  async function withoutNode() {
    const machine = await installedMachine();
    // This launcher lacks the system-wide prefixes, in which the machine that runs the tests may have a Node.
    write(machine.paths.launcher, launcherScript(machine.paths, false, [`${machine.home}/brew`]));
    write(machine.paths.nodePath, '/gone/v20/bin/node\n');
    machine.env.PATH = machine.stubs;
    return machine;
  }

  it.each([
    'brew/bin',
    'brew/opt/node@22/bin',
    '.nvm/versions/node/v22.1.0/bin',
    '.volta/bin',
    '.local/share/fnm/aliases/default/bin',
    'Library/Application Support/fnm/node-versions/v22.1.0/installation/bin',
  ])('the launcher finds one in ~/%s, passing over one that is too old', async (dir) => {
    const machine = await withoutNode();
    write(`${machine.home}/.nvm/versions/node/v18.0.0/bin/node`, '#!/bin/sh\necho\n', 0o755);
    const node = `${machine.home}/${dir}/node`;
    fs.mkdirSync(path.dirname(node), { recursive: true });
    fs.symlinkSync(process.execPath, node);

    expect(await machine.hook(request)).toMatchObject(SILENT);

    expect(await machine.sessions()).toHaveLength(1);
    expect(read(machine.paths.nodePath)).toBe(`${process.execPath}\n`);
  });

  it('hooks stay silent, and the menu and the command say what to do', async () => {
    const machine = await withoutNode();

    const plugin = await machine.run(machine.plugin);

    expect(await machine.hook(request)).toMatchObject(SILENT);
    expect(plugin.exitCode).toBe(0);
    for (const parse of [parseSwiftBar, parseXbar])
      expect(parse(plugin.stdout).rows[0].text).toContain('cannot find Node.js');
    expect(JSON.parse((await machine.cli(['menu', '--host', 'waybar'])).stdout).tooltip).toContain(
      'cannot find Node.js',
    );
    expect((await machine.cli(['menu', '--host', 'tmux'])).stdout).toMatch(/^✳ .*cannot find Node\.js.*\n?$/);
    expect(await machine.cli(['status'])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('Node.js 20'),
    });
  });
});

describe('the plugin', () => {
  it.each([
    ['a damaged bundle', ({ lib }) => write(`${lib}/menu.cjs`, '{{{'), 'claudebar doctor'],
    ['a deleted home', ({ home }) => fs.rmSync(home, { recursive: true }), 'Install it again'],
    ['a damaged install record', ({ manifest }) => write(manifest, '{'), 'claudebar install'],
    ['a Node that no longer starts', ({ nodePath }) => write(nodePath, '/usr/bin/false\n'), 'No sessions'],
    [
      'damaged compiled code',
      ({ cache }) => filesIn(cache).forEach((file) => fs.truncateSync(file, 30)),
      'No sessions',
    ],
  ])('still draws with %s', async (_, spoil, text) => {
    const machine = await installedMachine();
    await machine.run(machine.plugin);
    spoil(machine.paths);

    const { exitCode, stdout } = await machine.run(machine.plugin);

    expect(exitCode).toBe(0);
    expect(
      parseSwiftBar(stdout)
        .rows.map((row) => row.text)
        .join(),
    ).toContain(text);
  });
});
