import { type History, historyOf } from '../../core/model/history.ts';
import type { Period } from '../../core/model/periods.ts';
import { readJournal, readJournalStart } from '../../core/store/journal.ts';
import type { Paths } from '../../core/system/paths.ts';
import type { LoadedBoard } from '../read.ts';

/** What happened in a period. Call this after a refresh, which brings the journal up to the present. */
export function readHistory(period: Period, { upkeep }: LoadedBoard, paths: Paths): History {
  const beganAt = readJournalStart(paths) ?? period.to;
  const entries = [
    { type: 'gap', from: period.from, at: beganAt } as const,
    ...readJournal(paths, period.from),
  ];
  return historyOf(entries, period, new Set(upkeep.tracked.open.map(({ summary }) => summary.key)));
}
