// Doctor's checks of `serve`, the BUSY Bar and the hub. They contact only what the settings name.
import { checkHub, checkServeAnswers, computerName } from '../../bridge/hub/client.ts';
import { isFailure, messageOf } from '../../core/base/errors.ts';
import { loadConfig } from '../../core/config/load.ts';
import type { Config } from '../../core/config/settings.ts';
import { readRunningPid } from '../../core/system/pid-file.ts';
import type { System } from '../../core/system/system.ts';
import type { DoctorFinding } from '../../hooks/agent.ts';
import { needsServe } from '../../serve/settings.ts';
import { assertServable } from '../../serve/validate.ts';
import { painterConflictIn, reachBusyBar } from '../services/busybar.ts';
import { readServingPid } from '../services/serve-service.ts';
import { broken, ok } from './findings.ts';

function brokenBy(error: unknown): DoctorFinding {
  if (!isFailure(error) || !error.remedy) return broken(messageOf(error), 'Correct it');
  return broken(error.what, error.remedy.charAt(0).toUpperCase() + error.remedy.slice(1));
}

async function checkProcess({ BUSYBAR_PORT: port }: Config, system: System): Promise<DoctorFinding> {
  if (readServingPid(system) && (await checkServeAnswers(port)))
    return ok(`claudebar serve answers on port ${port}`);
  if (!readRunningPid(system.paths.serve, system))
    return broken(
      'claudebar serve is not running',
      'Run claudebar install, or claudebar serve to see why it stops',
    );
  return {
    level: 'note',
    what: `claudebar serve is running, and does not answer on port ${port}`,
    remedy: 'Restart it, unless you gave it another --port',
  };
}

export async function checkServe(system: System): Promise<DoctorFinding[]> {
  const loaded = loadConfig(system.paths, system.env);
  const { config } = loaded;
  try {
    assertServable(loaded);
  } catch (error) {
    return [brokenBy(error)];
  }
  const checks = [
    needsServe(config) && checkProcess(config, system),
    config.BUSYBAR_TRANSPORT !== 'off' && reachBusyBar(config).then(ok),
    config.BUSYBAR_HUB !== '' &&
      checkHub(config).then(() =>
        ok(
          `The hub at ${config.BUSYBAR_HUB} answers and takes the token; this computer is ${computerName(config)} there`,
        ),
      ),
  ];
  const findings = checks.filter((check) => check !== false).map((check) => check.catch(brokenBy));
  return [...(await Promise.all(findings)), ...painterConflictIn(config)];
}
