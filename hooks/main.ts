// The entry point that runs on every hook event, so each import here adds to the time of every hook.
import type { SessionEvent } from '../core/model/events.ts';
import { logFailure } from '../core/store/failure-log.ts';
import { findMenuRefresh } from '../core/system/menu-refresh.ts';
import { isRelayRunning, mayHaveHub, START_RELAY } from '../core/system/relay-process.ts';
import { findBridge, NO_BRIDGE, wantsBridge } from '../core/system/sandbox.ts';
import { realSystem } from '../core/system/system.ts';
import { runHook } from './run-hook.ts';

const system = realSystem();

/**
 * This process's exit code tells the launcher what to start in the background, with 0 for nothing. The
 * launcher itself always exits 0.
 */
function chooseExitCode(event: SessionEvent): number {
  if (wantsBridge(system)) {
    if (isRelayRunning(system)) return 0;
    if (findBridge(system)) return START_RELAY;
    if (event.type === 'started') logFailure(system.paths, 'hook', NO_BRIDGE, event.at);
    return 0;
  }
  if (mayHaveHub(system) && !isRelayRunning(system)) return START_RELAY;
  const needsUser = event.type === 'failed' || (event.type === 'asked' && !event.reminder);
  return (needsUser && findMenuRefresh(system)?.exitCode) || 0;
}

const event = runHook(process.argv[3] ?? '', process.argv[4], system);
if (event) process.exitCode = chooseExitCode(event);
