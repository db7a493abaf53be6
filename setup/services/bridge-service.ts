// The launchd agent, or systemd path unit, that runs `bridge import` whenever the bridge has entries.
import type { System } from '../../core/system/system.ts';
import { launchdService, type Service, systemdLauncher, systemdLiteral, systemdService } from './service.ts';

export function bridgeService(system: System): Service {
  const { launcher, bridge } = system.paths;
  if (system.platform === 'darwin') {
    return launchdService(system, 'com.claudebar.bridge', {
      ProgramArguments: [launcher, 'bridge', 'import'],
      QueueDirectories: [bridge],
      // launchd's default of 10 s would delay the second of two quick changes.
      ThrottleInterval: 1,
      // An import may start the relay to a hub, and the relay has to outlive the import.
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
      '[Unit]',
      "Description=Import claudebar's sandbox records",
      // With the default rate limit, five starts in ten seconds would fail the path unit for good.
      'StartLimitIntervalSec=0',
      '',
      '[Service]',
      'Type=oneshot',
      `ExecStart=-${systemdLauncher(system)} bridge import`,
      // systemd reruns the import at once while entries remain, so this pause keeps a flood of them from
      // using a whole CPU core.
      'ExecStartPost=/bin/sleep 0.2',
      'KillMode=process',
    ],
  });
}
