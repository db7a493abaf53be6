// The two cases in which the events of hooks and log do not say rightly whether a turn is over.
import type { SessionEvent } from '../../core/model/events.ts';
import { beginsTurn, replay } from '../../core/model/timeline.ts';
import type { Log } from './log.ts';

/** A write that Copilot had begun before a prompt is over within this time. */
const WRITE_MS = 250;
/** A turn that goes on after its final reply writes to the log again within this time. */
const CONTINUES_WITHIN_MS = 2000;

/**
 * Esc before the model's first token fires no hook, and cuts the turn out of the log. Its sign is a log that has been
 * written since the prompt, and has no trace of it.
 */
export function findWithdrawal(hookEvents: SessionEvent[], log: Log, writtenAt: number): SessionEvent[] {
  const prompt = hookEvents.findLast(beginsTurn);
  if (!prompt || writtenAt < prompt.at + WRITE_MS) return [];
  const { turn, running } = replay(log.events);
  const isSubmitting = log.lastHook?.event === 'userPromptSubmitted';
  if (running || isSubmitting || log.isTurnUnread || (turn?.at ?? 0) >= prompt.at) return [];
  // The log keeps no time for the Esc, and a row's time must not change with later lines.
  return [{ type: 'interrupted', at: prompt.at + 1, ifRunning: true }];
}

/**
 * Autopilot, a queued prompt or another tool's hook can carry a turn on after its final reply. Copilot's flag
 * `working` then stays set. It can also be left set by mistake, so it counts only while the log shows work too.
 */
export function mayGoOn(isFlaggedWorking: boolean, log: Log, quietMs: number): boolean {
  return isFlaggedWorking && (log.lastHook?.isRunning === true || Math.abs(quietMs) < CONTINUES_WITHIN_MS);
}

/** Leaves out the latest turn's finish. `all` are the events of both sources. */
export function withoutFinish(events: SessionEvent[], all: SessionEvent[]): SessionEvent[] {
  const beganAt = Math.max(...all.filter(beginsTurn).map(({ at }) => at));
  return events.filter(({ type, at }) => type !== 'finished' || at < beganAt);
}
