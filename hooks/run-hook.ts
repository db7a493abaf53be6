import { readFileSync } from 'node:fs';
import { announceChange } from '../core/daemon/changes.ts';
import type { HookRecord, SessionEvent } from '../core/model/events.ts';
import { sessionKey } from '../core/model/session.ts';
import { sweepAbandonedFiles } from '../core/store/abandoned-files.ts';
import { appendEvent, eventsOf, isAlive, readEventLog, sweepEventLog } from '../core/store/event-log.ts';
import { logFailure } from '../core/store/failure-log.ts';
import { sweepRequests } from '../core/store/requests.ts';
import { sweepTurnStats, sweepUnblockedMarks } from '../core/store/sweep.ts';
import { updateUnblockedMark } from '../core/store/unblocked.ts';
import { sweepCache } from '../core/system/cache.ts';
import { statOf, writeAtomically } from '../core/system/files.ts';
import type { System } from '../core/system/system.ts';
import type { HookCall } from './agent.ts';
import { isAgentName, RESUMERS, TOOL_EVENTS, TRANSLATORS } from './agents.ts';
import { withRepository } from './shared/reported-repository.ts';
import { mayBeResumed, withResumeFacts } from './shared/resume-facts.ts';

const STDIN = 0;
const SWEEP_EVERY_MS = 3_600_000;

/** Is told of a request that has just been stored under `id`. */
type RequestListener = (id: string, call: HookCall, hookRecord: HookRecord) => void;

/**
 * Records the event whose payload is on stdin, and returns it. An unattended session is hidden from the
 * board, so only its start is returned. Never throws and never prints: an agent shows a hook's errors, and
 * passes its output to the model.
 */
export function runHook(
  agent: string,
  argument: string | undefined,
  system: System,
  onRequest?: RequestListener,
): SessionEvent | undefined {
  // The event is dated from the start of this process, so that hooks which overlap keep their order.
  const at = Math.round(system.now() - process.uptime() * 1000);
  try {
    return handleHook(
      agent,
      { payload: parsePayload(readFileSync(STDIN, 'utf8')), at, parentPid: process.ppid, argument },
      system,
      onRequest,
    );
  } catch (error) {
    logFailure(system.paths, `hook ${agent}`, error, at);
    return undefined;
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

export function handleHook(
  agent: string,
  call: HookCall,
  system: System,
  onRequest?: RequestListener,
): SessionEvent | undefined {
  if (!isAgentName(agent)) throw new Error('no agent has that name');
  const hookRecord = TRANSLATORS[agent](call, system);
  if (!hookRecord) return undefined;
  const completed = withResumeFacts(withRepository(hookRecord, system), RESUMERS[agent], system);
  const stored = appendEvent(system.paths, agent, completed, system.now());
  announceChange(system.paths, sessionKey(agent, hookRecord.id));
  if (agent in TOOL_EVENTS) updateUnblockedMark(system.paths, agent, hookRecord);
  if (stored.type === 'asked' && stored.ask.requestId) onRequest?.(stored.ask.requestId, call, hookRecord);
  if (hookRecord.event.type === 'started') sweepHourly(system);
  return hookRecord.info.launch === 'unattended' && hookRecord.event.type !== 'started'
    ? undefined
    : hookRecord.event;
}

/** Deletes old data. The board's upkeep does so too, but never runs on a machine where nobody draws it. */
export function sweepHourly(system: System): void {
  const { paths } = system;
  const now = system.now();
  const stamp = `${paths.cache}/swept`;
  if (Math.abs(now - (statOf(stamp)?.mtimeMs ?? 0)) < SWEEP_EVERY_MS) return;
  writeAtomically(stamp, '');
  sweepCache(paths);
  sweepAbandonedFiles(paths);
  sweepTurnStats(paths, now);
  sweepUnblockedMarks(paths, now);

  const eventLog = readEventLog(paths);
  const running = system.findProcesses(eventLog.sessions.map(({ info }) => info.pid));
  const live = eventLog.sessions.filter((session) => isAlive(session, running, now));
  // After a reboot, these events may be all that says which sessions were open.
  const kept = [...live, ...eventLog.sessions.filter((session) => mayBeResumed(session, now))];
  sweepEventLog(eventLog, new Set(kept.map(({ agent, id }) => sessionKey(agent, id))), now);
  sweepRequests(paths, () => eventsOf(live), now);
}
