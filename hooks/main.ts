// The entry point that runs on every hook event, so each import here adds to the time of every hook.
import { writeSync } from 'node:fs';
import { ensureDaemonAndRelay } from '../core/daemon/start.ts';
import type { HookRecord, SessionEvent } from '../core/model/events.ts';
import { logFailure } from '../core/store/failure-log.ts';
import { readManifest } from '../core/store/manifest.ts';
import { findMenuRefresh } from '../core/system/menu-refresh.ts';
import { findBridge, NO_BRIDGE, wantsBridge } from '../core/system/sandbox.ts';
import { realSystem } from '../core/system/system.ts';
import type { HookCall } from './agent.ts';
import { runHook } from './run-hook.ts';

const STDOUT = 1;

const system = realSystem();
const agent = process.argv[3] ?? '';

/**
 * This process's exit code tells the launcher which menu host to refresh, with 0 for none. The launcher
 * itself always exits 0.
 */
function chooseExitCode(event: SessionEvent): number {
  const needsUser = event.type === 'failed' || (event.type === 'asked' && !event.reminder);
  return (needsUser && findMenuRefresh(system)?.exitCode) || 0;
}

/** Prints the request's id if the launcher is to go on and wait for its answer. */
function offerAnswering(id: string, call: HookCall, hookRecord: HookRecord): void {
  if (!readManifest(system.paths).manifest.answers) return;
  import('./answering/open-route.ts')
    .then(({ openRoute }) => openRoute(agent, id, call, hookRecord, system))
    .then((waits) => waits && writeSync(STDOUT, id))
    .catch((error: unknown) => logFailure(system.paths, `hook ${agent}`, error, call.at));
}

const event = runHook(agent, process.argv[4], system, offerAnswering);
if (event) {
  if (event.type === 'started' && wantsBridge(system) && !findBridge(system))
    logFailure(system.paths, 'hook', NO_BRIDGE, event.at);
  if (event.type !== 'ended') ensureDaemonAndRelay(system);
  process.exitCode = chooseExitCode(event);
}
