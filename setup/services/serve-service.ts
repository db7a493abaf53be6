// The launchd agent, or systemd unit, that keeps `serve` running for a Bar or a hub.
import { setTimeout as delay } from 'node:timers/promises';
import { askServe } from '../../bridge/hub/client.ts';
import { loadConfig } from '../../core/config/load.ts';
import type { Config } from '../../core/config/settings.ts';
import { readRunningPid } from '../../core/system/pid-file.ts';
import type { System } from '../../core/system/system.ts';
import { isOpenToNetwork } from '../../serve/settings.ts';
import type { Change } from '../plan.ts';
import {
  isInstalled,
  launchdService,
  planService,
  planServiceRemoval,
  type Service,
  startService,
  stopService,
  systemdLauncher,
  systemdService,
} from './service.ts';

/** Long enough to hand the Bar's screen back. */
const EXIT_LIMIT_MS = 8000;
const START_LIMIT_MS = 8000;

function serveService(system: System): Service {
  if (system.platform === 'darwin') {
    return launchdService(system, 'com.claudebar.serve', {
      ProgramArguments: [system.paths.launcher, 'serve'],
      RunAtLoad: true,
      KeepAlive: { SuccessfulExit: false },
      // A press on the Bar runs tmux and the like, which launchd's own PATH lacks.
      EnvironmentVariables: { PATH: '/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin' },
      AbandonProcessGroup: true,
    });
  }
  return systemdService(system, {
    'claudebar-serve.service': [
      '[Unit]',
      "Description=claudebar's BUSY Bar, hub and floating board",
      'StartLimitIntervalSec=0',
      '',
      '[Service]',
      `ExecStart=${systemdLauncher(system)} serve`,
      'Restart=on-failure',
      'RestartSec=5',
      // A terminal or an IDE that a click opened must not close with it.
      'KillMode=process',
      '',
      '[Install]',
      'WantedBy=default.target',
    ],
  });
}

export function needsServe(config: Config): boolean {
  return config.BUSYBAR_TRANSPORT !== 'off' || isOpenToNetwork(config);
}

/** `config` is the file's alone, since a service does not have the shell's environment. */
export function planServe(config: Config, system: System): Change[] {
  const service = serveService(system);
  return needsServe(config)
    ? planService(`Have ${service.manager} keep claudebar serve running`, service, system)
    : planServiceRemoval(`Remove the ${service.manager} service for claudebar serve`, service, system);
}

async function holdsWithin(limitMs: number, holds: () => boolean | Promise<boolean>): Promise<boolean> {
  for (const start = performance.now(); performance.now() - start < limitMs; await delay(100))
    if (await holds()) return true;
  return false;
}

async function endServe(system: System): Promise<void> {
  const pid = readRunningPid(system.paths.serve, system);
  if (pid) process.kill(pid, 'SIGTERM');
  await holdsWithin(EXIT_LIMIT_MS, () => !readRunningPid(system.paths.serve, system));
}

async function runsAs({ isRunning, manager }: Service, pid: number, { run }: System): Promise<boolean> {
  const { ok, stdout } = await run({ argv: isRunning });
  // launchd also prints a job that has ended.
  return ok && (manager !== 'launchd' || new RegExp(`\\bpid = ${pid}\\b`).test(stdout));
}

async function restart(service: Service, system: System): Promise<boolean> {
  // launchd keeps a job loaded after it has ended, and would refuse to load it again.
  await stopService(service, system);
  return startService(service, system);
}

/** Whether this home's `serve` answers on the port, or starts to within a few seconds. */
export function comesUp(port: number, system: System): Promise<boolean> {
  return holdsWithin(
    START_LIMIT_MS,
    () => readRunningPid(system.paths.serve, system) !== undefined && askServe(port),
  );
}

/** Starts the service, anew if `isChanged`, and returns what to tell the user. */
export async function activateServe(system: System, isChanged: boolean): Promise<string[]> {
  const service = serveService(system);
  if (!isInstalled(service)) return [];
  const earlier = readRunningPid(system.paths.serve, system);
  const isManaged = earlier !== undefined && (await runsAs(service, earlier, system));
  if ((isChanged || !isManaged) && !(await restart(service, system)))
    return readRunningPid(system.paths.serve, system)
      ? [`${service.manager} did not start the service, so keep claudebar serve running yourself.`]
      : [`${service.manager} did not start the service, so run this and leave it running: claudebar serve`];
  // One that was started by hand would keep the service out. It is ended only once that is known to start.
  if (earlier && !isManaged) {
    await endServe(system);
    await restart(service, system);
  }
  const { BUSYBAR_PORT: port } = loadConfig(system.paths, {}).config;
  return (await comesUp(port, system))
    ? []
    : [`claudebar serve does not answer on port ${port}; run claudebar serve to see why.`];
}

export function planServeRemoval(system: System): Change[] {
  const service = serveService(system);
  const stop = { summary: 'Stop claudebar serve', apply: () => endServe(system) };
  return [
    ...planServiceRemoval(`Remove the ${service.manager} service for claudebar serve`, service, system),
    ...(readRunningPid(system.paths.serve, system) ? [stop] : []),
  ];
}
