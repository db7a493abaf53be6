// The launchd agent, or systemd path unit, that runs `bridge import` whenever the bridge has entries.
import type { System } from '../../core/system/system.ts';
import { launchdService, type Service, systemdLauncher, systemdLiteral, systemdService } from './service.ts';

export function bridgeService(system: System): Service {
  const { launcher, bridge } = system.paths;
  if (system.platform === 'darwin') {
    return launchdService(system, 'com.claudebar.bridge', {
      ProgramArguments: [launcher, 'bridge', 'import'],
      QueueDirectories: [bridge],
      // The default of 10 s would hold back the second of two quick changes.
      ThrottleInterval: 1,
      // An import may start the relay to a hub, which has to outlive it.
      AbandonProcessGroup: true,
    });
  }
  return systemdService(system, {
    'claudebar-bridge.path': [
      '[Unit]',
      "Description=Watch claudebar's sandbox bridge",
      '',
      '[Path]',
      `DirectoryNotEmpty=${systemdLiteral(bridge)}`,
      'MakeDirectory=yes',
      'DirectoryMode=0700',
      '',
      '[Install]',
      'WantedBy=default.target',
    ],
    'claudebar-bridge.service': [
      // With the default limit, five starts in ten seconds would fail the path unit for good.
      '[Unit]',
      "Description=Import claudebar's sandbox records",
      'StartLimitIntervalSec=0',
      '',
      '[Service]',
      'Type=oneshot',
      `ExecStart=-${systemdLauncher(system)} bridge import`,
      // systemd starts it again at once if anything is left, so the pause keeps a flood from taking a core.
      'ExecStartPost=/bin/sleep 0.2',
      'KillMode=process',
    ],
  });
}
