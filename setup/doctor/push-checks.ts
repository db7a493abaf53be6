// Doctor's check of pushes. It goes by the record of the last attempt, and sends nothing.
import { loadConfig } from '../../core/config/load.ts';
import type { Config } from '../../core/config/settings.ts';
import { isDaemonTurnedOff } from '../../core/daemon/start.ts';
import { shortDuration } from '../../core/language/duration.ts';
import { isHubPushing, readPushLog } from '../../core/store/pushes.ts';
import type { System } from '../../core/system/system.ts';
import type { DoctorFinding } from '../../hooks/agent.ts';
import { broken, ok } from './findings.ts';

export function checkPush(config: Config, system: System): DoctorFinding[] {
  if (!config.ALERT_PUSH_URL) return [];
  if (config.BUSYBAR_HUB && isHubPushing(system)) return [ok('The hub pushes for this computer')];
  return [checkLastAttempt(config.ALERT_PUSH_URL, system), ...checkSender(system)];
}

function checkLastAttempt(url: string, { paths, now }: System): DoctorFinding {
  const { failure, succeededAt } = readPushLog(paths, url);
  if (failure)
    return broken(
      `The last push failed ${shortDuration(now() - failure.at)} ago: ${failure.cause}`,
      'Check ALERT_PUSH_URL and the network, and run claudebar test-alert',
    );
  if (succeededAt === null) return ok('Pushes are on; claudebar test-alert sends one');
  return ok(`The last push arrived ${shortDuration(now() - succeededAt)} ago`);
}

/** Only the daemon is sure to be running when the user is away. */
function checkSender(system: System): DoctorFinding[] {
  if (!loadConfig(system.paths, {}).config.ALERT_PUSH_URL) {
    const what = 'ALERT_PUSH_URL is only in the environment, so the daemon does not push';
    return [{ level: 'note', what, remedy: 'Save it with claudebar config set' }];
  }
  const what = 'The daemon is off, so a push needs a menu, a status line or claudebar watch to be running';
  return isDaemonTurnedOff(system) ? [{ level: 'note', what }] : [];
}
