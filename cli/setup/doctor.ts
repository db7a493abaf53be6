// Follows a state from the agent's hook to the menu, and names the fix for each link that is broken.
import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../core/errors.ts';
import { readFailures } from '../../core/failure-log.ts';
import { listDir, readText, statOf } from '../../core/files.ts';
import { configDirsOf, type Manifest, readManifest } from '../../core/manifest.ts';
import { withTilde } from '../../core/paths.ts';
import { sessionKey } from '../../core/session.ts';
import type { System } from '../../core/system.ts';
import type { Finding, Subscription } from '../../hooks/agent.ts';
import { type AgentName, SETUPS } from '../../hooks/agents.ts';
import { loadBoard } from '../../hooks/load-board.ts';
import { shortDuration } from '../../render/duration.ts';
import { readHookFile } from './agent-hooks.ts';
import { eventsWith, hookCommand, isHookOf } from './hook-entries.ts';
import { PLUGIN_NAME } from './launcher.ts';
import { findMenuHost, GET_SWIFTBAR, SWIFTBAR_DOMAIN } from './menu-host.ts';
import { checkInsideSandbox, checkSandboxes } from './sandbox-setup.ts';

const REINSTALL = 'Run claudebar install';
const REINSTALL_PACKAGE = 'Run claudebar install from the package or a clone, as you did at first';
const RECENT_MS = 24 * 3_600_000;
const SHOWN_FAILURES = 3;

const ok = (what: string): Finding => ({ level: 'ok', what });
const broken = (what: string, remedy: string): Finding => ({ level: 'broken', what, remedy });

export async function examine(system: System): Promise<Finding[]> {
  const { paths } = system;
  const { manifest } = readManifest(paths);
  if (!statOf(paths.launcher))
    return [broken(`There is no launcher at ${paths.launcher}`, REINSTALL_PACKAGE)];

  const agents = Object.keys(SETUPS) as AgentName[];
  return [
    ...(await checkProgram(system)),
    ...(await Promise.all(agents.map((agent) => checkAgent(agent, system, manifest)))).flat(),
    ...checkFailureLog(system),
    ...(await checkBoard(system)),
    ...(await checkPlugin(system, manifest)),
    ...(await checkHost(system, manifest)),
    ...(manifest.sandbox ? checkInsideSandbox(system) : await checkSandboxes(system)),
  ];
}

async function checkProgram({ paths, run }: System): Promise<Finding[]> {
  const started = await run({ argv: [paths.launcher, '--version'] });
  const isPrivate = ((statOf(paths.home)?.mode ?? 0) & 0o077) === 0;
  return [
    started.ok
      ? ok(`claudebar ${started.stdout} starts, with Node at ${readText(paths.nodePath)?.trim()}`)
      : broken(`The launcher does not start: ${started.stderr.slice(0, 200)}`, REINSTALL_PACKAGE),
    ...(isPrivate ? [] : [broken(`Other users can read ${paths.home}`, REINSTALL)]),
  ];
}

async function checkAgent(agent: AgentName, system: System, manifest: Manifest): Promise<Finding[]> {
  const setup = SETUPS[agent];
  const dirs = setup.configDirs(system, configDirsOf(manifest, agent));
  const { version, subscriptions } = await setup.registration(system, dirs);
  return [
    version
      ? ok(`${setup.label} ${version} found`)
      : { level: 'note', what: `${setup.label} was not found on the PATH` },
    ...dirs.map((dir) => checkHookFile(setup.hookFile(dir), agent, subscriptions, version !== null, system)),
    await checkDelivery(agent, system),
    ...setup.examine(system, dirs),
  ];
}

function checkHookFile(
  file: string,
  agent: string,
  wanted: Subscription[],
  knowsVersion: boolean,
  { paths }: System,
): Finding {
  const name = withTilde(file, paths.userHome);
  let text: string;
  try {
    text = readHookFile(file) ?? '';
  } catch (error) {
    return broken(messageOf(error), `Correct ${name}, then run claudebar install`);
  }
  const current = eventsWith(text, (command) => command === hookCommand(paths.launcher, agent));
  const missing = wanted.map(({ event }) => event).filter((event) => !current.includes(event));
  const surplus = eventsWith(text, isHookOf(agent)).filter(
    (event) => !wanted.some((one) => one.event === event),
  );
  if (missing.length > 0)
    return broken(`${name} lacks claudebar's hooks for ${missing.join(', ')}`, REINSTALL);
  if (surplus.length > 0 && knowsVersion)
    return broken(`${name} has hooks that do not suit this release: ${surplus.join(', ')}`, REINSTALL);
  return ok(`${name} has all ${wanted.length} hooks`);
}

/** Runs the registered command as the agent would, and looks for its event in the store. */
async function checkDelivery(agent: AgentName, { paths, run }: System): Promise<Finding> {
  const id = `doctor-${process.pid}`;
  const dir = `${paths.sessions}/${sessionKey(agent, id)}`;
  await run({
    argv: ['/bin/sh', '-c', hookCommand(paths.launcher, agent)],
    input: JSON.stringify(SETUPS[agent].probe(id)),
  });
  if (!statOf(dir) || listDir(dir).length === 0) {
    return broken(
      'A test event sent through the hook did not reach the store',
      `Check that ${paths.sessions} is a writable folder; if it is: ${REINSTALL_PACKAGE}`,
    );
  }
  fs.rmSync(dir, { recursive: true });
  return ok('A test event sent through the hook reached the store');
}

function checkFailureLog({ paths, now }: System): Finding[] {
  const recent = readFailures(paths).filter(({ at }) => now() - at < RECENT_MS);
  if (recent.length === 0) return [ok('No hook failure was logged in the last day')];
  const log = withTilde(paths.failureLog, paths.userHome);
  return recent.slice(-SHOWN_FAILURES).map(({ at, source, message }, index, shown) => ({
    level: 'note',
    what: `${source} failed ${shortDuration(now() - at)} ago: ${message}`,
    ...(index === shown.length - 1 && {
      remedy: `If it goes on, run claudebar install; ${log} lists all ${recent.length}`,
    }),
  }));
}

async function checkBoard(system: System): Promise<Finding[]> {
  const { board, all } = await loadBoard(system);
  return [
    ok(`The board has ${board.sessions.length} session(s), and ${all.length - board.sessions.length} hidden`),
    ...board.problems.map(({ what, remedy }) => broken(what, remedy)),
  ];
}

function checkPlugin({ platform, run }: System, { pluginFiles }: Manifest): Promise<Finding[]> {
  if (pluginFiles.length === 0 && platform === 'darwin')
    return Promise.resolve([broken('No plugin is installed', REINSTALL)]);
  const check = async (file: string): Promise<Finding> => {
    if (!statOf(file)) return broken(`The plugin ${file} is missing`, REINSTALL);
    // A menu's host is started at login, with next to nothing on its PATH.
    const { ok: ran, stdout } = await run({
      argv: [file],
      env: { PATH: '/usr/bin:/bin:/usr/sbin:/sbin', ALERT_NOTIFICATIONS: '0', ALERT_SOUNDS: '0' },
    });
    if (!ran) return broken(`The plugin ${file} does not run`, REINSTALL);
    const [bar = '', , trouble = ''] = stdout.split('\n');
    return bar.includes('|')
      ? ok(`The plugin ${file} draws the menu`)
      : broken(`The plugin says: ${trouble}`, REINSTALL_PACKAGE);
  };
  return Promise.all(pluginFiles.map(check));
}

async function checkHost(system: System, { pluginFiles }: Manifest): Promise<Finding[]> {
  if (system.platform !== 'darwin') return [];
  const { app, pluginDir } = await findMenuHost(system);
  if (!app) return [broken('Neither SwiftBar nor xbar is in an Applications folder', `Run ${GET_SWIFTBAR}`)];
  if (!pluginFiles.some((file) => `${path.dirname(file)}/`.startsWith(`${pluginDir}/`))) {
    return [
      broken(
        `${app} runs the plugins in ${pluginDir ?? 'no folder'}, and claudebar's is not there`,
        REINSTALL,
      ),
    ];
  }
  const disabled = await system.run({ argv: ['defaults', 'read', SWIFTBAR_DOMAIN, 'DisabledPlugins'] });
  if (app === 'SwiftBar' && disabled.stdout.includes(PLUGIN_NAME)) {
    return [
      broken('The plugin is disabled in SwiftBar', "Turn it on in SwiftBar's preferences, under Plugins"),
    ];
  }
  const running = await system.run({ argv: ['pgrep', '-x', app] });
  return [running.ok ? ok(`${app} is running`) : broken(`${app} is not running`, `Run open -a ${app}`)];
}
