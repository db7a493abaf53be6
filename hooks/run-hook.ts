import { readFileSync } from 'node:fs';
import { sweepCache } from '../core/cache.ts';
import { logFailure } from '../core/failure-log.ts';
import { statOf, writeAtomically } from '../core/files.ts';
import { isSameProcess } from '../core/processes.ts';
import { sessionKey } from '../core/session.ts';
import { processOf, readStore, record, sweep } from '../core/store.ts';
import type { System } from '../core/system.ts';
import type { HookCall } from './agent.ts';
import { isAgentName, TRANSLATORS } from './agents.ts';

const STDIN = 0;
const SWEEP_EVERY_MS = 3_600_000;

/** Never throws and never prints: an agent shows a hook's errors, and passes its output to the model. */
export function runHook(agent: string, system: System): void {
  // Dated from the start of the process, so that hooks which overlap keep their order.
  const at = Math.round(system.now() - process.uptime() * 1000);
  try {
    handleHook(
      agent,
      { payload: parsePayload(readFileSync(STDIN, 'utf8')), at, parentPid: process.ppid },
      system,
    );
  } catch (error) {
    logFailure(system.paths, `hook ${agent}`, error, at);
  }
}

function parsePayload(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message would copy part of the payload into the log.
    throw new Error(`the payload is not JSON (${text.length} characters)`);
  }
}

export function handleHook(agent: string, call: HookCall, system: System): void {
  if (!isAgentName(agent)) throw new Error('no agent has that name');
  const report = TRANSLATORS[agent](call, system);
  if (!report) return;
  record(system.paths, agent, report);
  if (report.event.type === 'started') sweepNowAndThen(system);
}

/** Drawing the board sweeps too; this keeps the store bounded on a machine where nobody draws it. */
function sweepNowAndThen(system: System): void {
  const { paths } = system;
  const now = system.now();
  const stamp = `${paths.cache}/swept`;
  if (Math.abs(now - (statOf(stamp)?.mtimeMs ?? 0)) < SWEEP_EVERY_MS) return;
  writeAtomically(stamp, '');
  sweepCache(paths);

  const store = readStore(paths);
  const running = system.findProcess(store.sessions.map(({ facts }) => facts.pid));
  const live = store.sessions.filter(
    (session) =>
      session.entries.at(-1)?.event.type !== 'ended' &&
      isSameProcess(processOf(session), running.get(session.facts.pid)),
  );
  sweep(store, new Set(live.map(({ agent, id }) => sessionKey(agent, id))), now);
}
