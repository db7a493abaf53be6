import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse as parsePlist } from 'plist';
import { describe, expect, it, onTestFinished } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { filesIn, read, write } from '../support/files.ts';
import { emptyMachine, installedMachine } from '../support/installed.ts';
import { eventually, has } from '../support/tmux.ts';
import { createWorld } from '../support/world.ts';

const canMakeNamespaces = spawnSync('unshare', ['-r', '-m', '-p', '-f', '--mount-proc', 'true']).status === 0;
const THEIR_HOOK = { hooks: [{ type: 'command', command: 'dockers-own-hook' }] };

function lifecycleOf(kit, format) {
  if (format === 'v2') return parseYaml(read(`${kit}/v2/spec.yaml`)).setup;
  return parseYaml(read(`${kit}/v3/claudebar.yaml`)).capabilities[0].config;
}

it('ships both formats with only the fields that each allows, and says how to use them', async () => {
  const world = createWorld();
  const { out } = await world.cli('install');
  const { kit, bridge } = world.paths;
  const about = { displayName: 'claudebar', description: expect.any(String), kind: 'mixin' };
  const steps = (more) => ({
    install: [{ command: expect.any(String), user: '0', description: expect.any(String), ...more }],
    startup: [{ command: ['sh', '-c', expect.any(String)], description: expect.any(String), ...more }],
  });

  expect(out).toContain(`sbx create claude . ${bridge} --kit ${kit}/v3`);
  expect(parseYaml(read(`${kit}/v2/spec.yaml`))).toEqual({
    schemaVersion: '2',
    name: 'claudebar',
    ...about,
    setup: steps({}),
  });
  expect(read(`${kit}/v3/claudebar.yaml`)).toMatch(/^# syntax=docker\/sandbox-kit:3\n/);
  expect(parseYaml(read(`${kit}/v3/claudebar.yaml`))).toEqual({
    schemaVersion: '3',
    ...about,
    integrates: ['claude', 'codex', 'gemini', 'opencode'],
    capabilities: [
      {
        type: 'com.docker.sandbox/lifecycle@1',
        config: steps({ env: expect.arrayContaining(['CLAUDE_SIGNALS_DIR', 'CLAUDE_CONFIG_DIR']) }),
      },
    ],
  });
  // sbx would take this for one of the kit's arguments.
  expect(filesIn(kit).filter((file) => /\$\{\{\s*kit\./.test(read(file)))).toEqual([]);
});

describe.runIf(canMakeNamespaces).each(['v2', 'v3'])('the %s kit, in mount and pid namespaces', (format) => {
  /** Runs the kit's commands and then `script`, where /home and /opt are the box's own and only the bridge is shared. */
  async function inBox(script, { bridge = true, node = true } = {}) {
    const host = await installedMachine();
    const disk = emptyMachine('disk').home;
    const { install, startup } = lifecycleOf(host.paths.kit, format);
    const [, from, to] = /COPY (\S+) (\S+)/.exec(read(`${host.paths.kit}/v3/claudebar.dockerfile`));
    const [files, target] = format === 'v2' ? ['v2/files/home', '/home/agent'] : [`v3/${from}`, to];
    fs.cpSync(`${host.paths.kit}/${files}`, disk + target, { recursive: true });
    write(`${disk}/home/agent/.claude/settings.json`, { hooks: { Stop: [THEIR_HOOK] } });
    for (const dir of ['opt', 'bin', ...(bridge ? ['home/me/.claude-signals'] : [])])
      fs.mkdirSync(`${disk}/${dir}`, { recursive: true });
    write(`${disk}/bin/claude`, read(`${host.stubs}/claude`), 0o755);
    // The host's Node may itself be under /home or /opt.
    write(`${disk}/bin/node`, '#!/bin/sh\nexit 1\n', 0o755);

    const enter = `set -e
      ${node ? `mount --bind "$NODE" ${disk}/bin/node` : ''}
      ${bridge ? `mount --bind ${host.paths.bridge} ${disk}/home/me/.claude-signals` : ''}
      mount --rbind ${disk}/home /home; mount --bind ${disk}/opt /opt
      PATH=${disk}/bin:/usr/bin:/bin
      env -i PATH=$PATH HOME=/root sh -c "$INSTALL"
      env -i PATH=$PATH HOME=/home/agent sh -c "$STARTUP"
      exec env -i PATH=$PATH HOME=/home/agent SANDBOX_NAME=kit-box sh -c "$SCRIPT"`;
    const env = {
      NODE: process.execPath,
      INSTALL: install[0].command,
      STARTUP: startup[0].command[2],
      SCRIPT: script,
    };
    const box = host.run(
      'unshare',
      ['-r', '-m', '-p', '-f', '--kill-child', '--mount-proc', 'sh', '-c', enter],
      { env },
    );
    onTestFinished(() => void box.kill('SIGKILL'));
    return { host, box, home: `${disk}/home/agent` };
  }

  const fire = (event, id = 's') =>
    `echo '{"hook_event_name":"${event}","session_id":"${id}","cwd":"/home/agent"}' | CLAUDE_PID=$agent ~/.claudebar/bin/claudebar hook claude`;
  const until = (condition) => `until ${condition}; do sleep 0.1; done`;
  const relays = "$(pgrep -c -f 'cjs bridge rela[y]')";

  it('keeps existing hooks, runs one relay for many hooks, and the relay leaves with the last session', async () => {
    const { host, box, home } = await inBox(`sleep 600 & agent=$!
      ${['a', 'b', 'c'].map((id) => `${fire('PermissionRequest', id)} &`).join('\n')}
      ${until('[ -e ~/seen ]')}; ${until(`[ ${relays} = 1 ]`)}
      kill $agent; wait; ${until(`[ ${relays} = 0 ]`)}`);

    await eventually(async () =>
      expect(await host.sessions()).toMatchObject(
        Array(3).fill({ state: 'permission', origin: 'sbx:kit-box' }),
      ),
    );
    write(`${home}/seen`, '');

    expect(await box).toMatchObject({ exitCode: 0, stderr: '' });
    expect(await host.sessions()).toEqual([]);
    expect(JSON.parse(read(`${home}/.claude/settings.json`)).hooks.Stop).toEqual([
      THEIR_HOOK,
      expect.anything(),
    ]);
    expect(fs.readdirSync(home).filter((name) => /signals|config/.test(name))).toEqual([]);
  });

  it('starts a killed relay again, with no hook to do it', async () => {
    const relay = "$(cut -d' ' -f2 ~/.claudebar/relay.pid)";
    const { box } =
      await inBox(`agent=$$; ${fire('PermissionRequest')}; ${until('[ -e ~/.claudebar/relay.pid ]')}
      first=${relay}; kill -9 $first; ${until(`[ ${relay} != $first ]`)}; echo again`);

    expect((await box).stdout).toMatch(/again$/);
  });

  it('says when the bridge is not mounted, and the hooks stay silent', async () => {
    const { box } = await inBox(`agent=$$; ${fire('SessionStart')} && cat ~/.claudebar/failures.log`, {
      bridge: false,
    });

    const { exitCode, stdout, stderr } = await box;

    expect(exitCode).toBe(0);
    expect(stderr.match(/bridge is not mounted/g)).toHaveLength(2);
    expect(stdout).toContain('bridge is not mounted');
  });

  it('says when the image has no usable Node', async () => {
    const { box } = await inBox('true', { node: false });

    expect(await box).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('no Node.js 20 or later'),
    });
  });
});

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

  it.runIf(has('systemd-analyze'))('has units that systemd accepts, in a home with an odd name', async () => {
    const world = createWorld({ homeName: HOME_NAME });
    await world.cli('install');
    const machine = emptyMachine();
    const units = filesIn(`${world.home}/.config`).map((file) =>
      write(`${machine.home}/${path.basename(file)}`, read(file)),
    );

    expect(await machine.run('systemd-analyze', ['verify', '--man=no', ...units])).toMatchObject({
      exitCode: 0,
      stderr: expect.not.stringContaining('claudebar'),
    });
  });
});
