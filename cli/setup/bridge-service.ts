// The launchd agent, or systemd path unit, that runs `bridge import` whenever the bridge has entries.
import { build } from 'plist';
import type { Command } from '../../core/run.ts';
import type { System } from '../../core/system.ts';
import type { OwnFile } from './plan.ts';

const LABEL = 'com.claudebar.bridge';
const UNIT = 'claudebar-bridge';

export interface Service {
  manager: string;
  files: OwnFile[];
  isRunning: Command['argv'];
  stop: Command['argv'][];
  start: Command['argv'][];
}

export function launchdTarget(label?: string): string {
  return `gui/${process.getuid?.()}${label ? `/${label}` : ''}`;
}

function launchd({ paths }: System): Service {
  const file = `${paths.userHome}/Library/LaunchAgents/${LABEL}.plist`;
  const job = {
    Label: LABEL,
    ProgramArguments: [paths.launcher, 'bridge', 'import'],
    QueueDirectories: [paths.bridge],
    // The default of 10 s would hold back the second of two quick changes.
    ThrottleInterval: 1,
  };
  return {
    manager: 'launchd',
    files: [{ file, content: `${build(job)}\n`, mode: 0o644 }],
    isRunning: ['launchctl', 'print', launchdTarget(LABEL)],
    stop: [['launchctl', 'bootout', launchdTarget(LABEL)]],
    start: [['launchctl', 'bootstrap', launchdTarget(), file]],
  };
}

function systemd({ paths, env }: System): Service {
  const dir = `${env.XDG_CONFIG_HOME || `${paths.userHome}/.config`}/systemd/user`;
  const literal = (text: string): string => text.replaceAll('%', '%%');
  // As an argument, since systemd refuses a program whose path holds a quote.
  const launcher = `"${literal(paths.launcher).replace(/["\\]/g, '\\$&').replaceAll('$', '$$$$')}"`;
  const unit = (description: string, ...lines: string[]): string =>
    `[Unit]\nDescription=${description}\n${lines.join('\n')}\n`;
  const path = unit(
    "Watch claudebar's sandbox bridge",
    ...[
      '',
      '[Path]',
      `DirectoryNotEmpty=${literal(paths.bridge)}`,
      'MakeDirectory=yes',
      'DirectoryMode=0700',
    ],
    ...['', '[Install]', 'WantedBy=default.target'],
  );
  const service = unit(
    "Import claudebar's sandbox records",
    // With the default limit, five starts in ten seconds would fail the path unit for good.
    'StartLimitIntervalSec=0',
    // systemd starts it again at once if anything is left, so the pause keeps a flood from taking a core.
    ...[
      '',
      '[Service]',
      'Type=oneshot',
      `ExecStart=-/bin/sh ${launcher} bridge import`,
      'ExecStartPost=/bin/sleep 0.2',
    ],
  );
  const systemctl = (...args: string[]): Command['argv'] => ['systemctl', '--user', ...args];
  return {
    manager: 'systemd',
    files: [
      { file: `${dir}/${UNIT}.path`, content: path, mode: 0o644 },
      { file: `${dir}/${UNIT}.service`, content: service, mode: 0o644 },
    ],
    isRunning: systemctl('is-active', '--quiet', `${UNIT}.path`),
    stop: [systemctl('disable', '--now', `${UNIT}.path`)],
    start: [systemctl('daemon-reload'), systemctl('enable', '--now', `${UNIT}.path`)],
  };
}

export function bridgeService(system: System): Service {
  return system.platform === 'darwin' ? launchd(system) : systemd(system);
}
