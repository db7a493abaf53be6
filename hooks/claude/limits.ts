// Dates the rate limits that a status line passes on. They are those of the session's last request, which may
// be old, so only a figure that has changed within the session is known to be new.
import type { Meter } from '../../core/model/board.ts';
import { hasFallen } from '../../core/model/meters.ts';
import { eventsOf, readStoredSessions } from '../../core/store/event-log.ts';
import type { StatusLineFigures } from '../../core/store/statusline-figures.ts';
import type { Paths } from '../../core/system/paths.ts';

/** `earlier` is what the same session's status line gave before. */
export function datedLimits(
  limits: Meter[],
  earlier: StatusLineFigures | undefined,
  id: string,
  paths: Paths,
): Meter[] {
  return limits.map((limit) => {
    const before = earlier?.limits?.find(({ windowMinutes }) => windowMinutes === limit.windowMinutes);
    const isSame = before?.percent === limit.percent && before.resetsAt === limit.resetsAt;
    if (!earlier?.limits || isSame) return limit;
    // The status line pauses during a dialog, so its next figure is from the reply that opened the dialog.
    const at = Math.min(limit.at, findDialogAfter(earlier.at, id, paths) ?? Infinity);
    return { ...limit, at, isDatedByApi: true, fellAt: before && hasFallen(before, limit) ? at : undefined };
  });
}

function findDialogAfter(time: number, id: string, paths: Paths): number | undefined {
  const events = eventsOf(readStoredSessions(paths, 'claude', id));
  const dialogs = events.filter(
    (event) => event.type === 'asked' || (event.type === 'noted' && event.wasRequest),
  );
  return dialogs.find(({ at }) => at > time)?.at;
}
