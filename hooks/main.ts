// The entry point that runs on every hook event, so each import here adds to the time of every hook.
import { ensureDaemonAndRelay } from '../core/daemon/start.ts';
import type { SessionEvent } from '../core/model/events.ts';
import { logFailure } from '../core/store/failure-log.ts';
import { findMenuRefresh } from '../core/system/menu-refresh.ts';
import { findBridge, NO_BRIDGE, wantsBridge } from '../core/system/sandbox.ts';
import { realSystem } from '../core/system/system.ts';
import { runHook } from './run-hook.ts';

const system = realSystem();

/**
 * This process's exit code tells the launcher which menu host to refresh, with 0 for none. The launcher
 * itself always exits 0.
 */
function chooseExitCode(event: SessionEvent): number {
  const needsUser = event.type === 'failed' || (event.type === 'asked' && !event.reminder);
  return (needsUser && findMenuRefresh(system)?.exitCode) || 0;
}

const event = runHook(process.argv[3] ?? '', process.argv[4], system);
if (event) {
  if (event.type === 'started' && wantsBridge(system) && !findBridge(system))
    logFailure(system.paths, 'hook', NO_BRIDGE, event.at);
  if (event.type !== 'ended') ensureDaemonAndRelay(system);
  process.exitCode = chooseExitCode(event);
}
