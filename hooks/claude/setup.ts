import { coerce, compare } from 'semver';
import { shellQuote } from '../../core/base/shell-quote.ts';
import { listDir, statOf } from '../../core/system/files.ts';
import { withTilde } from '../../core/system/paths.ts';
import { isSameProcess } from '../../core/system/processes.ts';
import type { System } from '../../core/system/system.ts';
import type { AgentSetup, DoctorFinding, DoctorScope, Examiner, HookFormat, Registration } from '../agent.ts';
import { withoutRepeats } from '../shared/settings-files.ts';
import { activeConfigDir } from './config-dirs.ts';
import { hasRegistryStatus, readRegistry, type RegistryEntry } from './registry.ts';
import { checkSettingsInEffect } from './settings-in-effect.ts';
import { subscriptionsFor } from './subscriptions.ts';

const hookFile = (configDir: string): string => `${configDir}/settings.json`;

export const SETTINGS_FORMAT: HookFormat = { section: 'hooks', entryFields: { timeout: 5 } };

export const claudeSetup: AgentSetup = {
  label: 'Claude Code',
  command: 'claude',
  configDir: activeConfigDir,
  integration: {
    kind: 'hooks',
    file: hookFile,
    format: SETTINGS_FORMAT,
    hasStatusLine: true,
    registration: chooseRegistration,
  },
  sessionVariables: ['CLAUDE_CODE_SESSION_ID', 'CLAUDE_SESSION_ID'],
  kit: { name: 'claude', configVariable: 'CLAUDE_CONFIG_DIR' },
  probePayload: (id) => ({ hook_event_name: 'SessionEnd', session_id: id }),
};

export const examineClaude: Examiner = (system, dirs, scope) =>
  withoutRepeats([
    ...dirs.flatMap((dir) => checkSettings(system, dir, scope)),
    ...checkRegistryStatus(system, dirs),
    ...checkOtherProfiles(system, dirs),
  ]);

/** Every CLI that reads these settings must know every event in them, so the oldest one in use decides. */
async function chooseRegistration(system: System, dirs: string[], answers: boolean): Promise<Registration> {
  const inUse = [
    await readInstalledVersion(system),
    ...readRunningEntries(system, dirs).map(({ version }) => version),
  ];
  const [oldest] = inUse.flatMap((version) => coerce(version) ?? []).sort(compare);
  const version = oldest?.version ?? null;
  return { version, subscriptions: subscriptionsFor(version, answers) };
}

async function readInstalledVersion(system: System): Promise<string | undefined> {
  const { userHome } = system.paths;
  for (const program of ['claude', `${userHome}/.local/bin/claude`, `${userHome}/.claude/local/claude`]) {
    const { ok, stdout } = await system.run({ argv: [program, '--version'] });
    // A wrapper script may print other versions first.
    if (ok) return /(?<!\S)\S+(?= \(Claude Code\))/.exec(stdout)?.[0] ?? stdout.split('\n').at(-1);
  }
  return undefined;
}

function readRunningEntries(system: System, dirs: string[]): RegistryEntry[] {
  const { entries } = readRegistry(dirs);
  const running = system.findProcesses(entries.map(({ process }) => process.pid));
  return entries.filter(({ process }) => isSameProcess(process, running.get(process.pid)));
}

/** The registry has the folder that a session was started in, whose settings apply wherever it has gone since. */
function checkSettings(system: System, dir: string, scope: DoctorScope | undefined): DoctorFinding[] {
  const startedIn = scope ? readRunningEntries(system, [dir]).map(({ cwd }) => cwd) : [];
  const folders = [...new Set([...(scope?.folders ?? []), ...startedIn])];
  return checkSettingsInEffect(system, hookFile(dir), { ...scope, folders });
}

function checkRegistryStatus(system: System, dirs: string[]): DoctorFinding[] {
  const attended = readRunningEntries(system, dirs).filter(({ launch }) => launch === 'attended');
  const withoutStatus = attended.filter(
    ({ status, version }) => !status && hasRegistryStatus(coerce(version)?.version ?? '0.0.0'),
  );
  if (withoutStatus.length === 0) return [];
  return [
    {
      level: 'note',
      what: `${withoutStatus.length} running Claude Code session(s) report no status, so they rely on hooks and transcripts`,
      remedy: 'If they have finished starting, the registry format has changed: update claudebar',
    },
  ];
}

/** Other config directories are only reported, never set up: a folder that looks like one may be a backup. */
function checkOtherProfiles({ paths }: System, dirs: string[]): DoctorFinding[] {
  return listDir(paths.userHome)
    .filter((name) => /^\.claude([-_]|$)/.test(name))
    .map((name) => `${paths.userHome}/${name}`)
    .filter((dir) => !dirs.includes(dir) && statOf(`${dir}/projects`))
    .map((dir) => ({
      level: 'note',
      what: `${withTilde(dir, paths.userHome)} looks like a Claude Code config directory that is not on the board`,
      remedy: `To add it, run CLAUDE_CONFIG_DIR=${shellQuote(dir)} claudebar install`,
    }));
}
