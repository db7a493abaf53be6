// The launchd agent, or systemd unit, that keeps `serve` running for a Bar or a hub.
import { setTimeout as delay } from 'node:timers/promises';
import { isOpenToNetwork } from '../../bridge/wiring.ts';
import { holderOf } from '../../core/pid-file.ts';
import type { Config } from '../../core/settings.ts';
import type { System } from '../../core/system.ts';
import type { Change } from './plan.ts';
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
      ...[
        '[Unit]',
        "Description=claudebar's BUSY Bar, hub and floating board",
        'StartLimitIntervalSec=0',
        '',
      ],
      ...['[Service]', `ExecStart=${systemdLauncher(system)} serve`, 'Restart=on-failure', 'RestartSec=5'],
      // A terminal or an IDE that a click opened must not close with it.
      ...['KillMode=process', ''],
      ...['[Install]', 'WantedBy=default.target'],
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

/** Starts the service, anew if `isChanged`, and returns what to tell the user. */
export async function activateServe(system: System, isChanged: boolean): Promise<string[]> {
  const service = serveService(system);
  if (!isInstalled(service)) return [];
  if (!isChanged && holderOf(system.paths.serve, system)) return [];
  // launchd keeps a job loaded after it has ended, and would refuse to load it again.
  await stopService(service, system);
  const isStarted = await startService(service, system);
  return isStarted || holderOf(system.paths.serve, system)
    ? []
    : [`${service.manager} did not start the service, so run this and leave it running: claudebar serve`];
}

export function planServeRemoval(system: System): Change[] {
  const service = serveService(system);
  const running = (): number | undefined => holderOf(system.paths.serve, system);
  async function end(): Promise<void> {
    const pid = running();
    if (pid) process.kill(pid, 'SIGTERM');
    for (const start = performance.now(); running() && performance.now() - start < EXIT_LIMIT_MS;)
      await delay(50);
  }
  return [
    ...planServiceRemoval(`Remove the ${service.manager} service for claudebar serve`, service, system),
    ...(running() ? [{ summary: 'Stop claudebar serve', apply: end }] : []),
  ];
}
