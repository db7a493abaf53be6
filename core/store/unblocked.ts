// Marks the sessions that have no open request. The only use of a tool's result is to close a request, so
// for a marked session the launcher drops that hook's payload without starting Node.
import { existsSync, rmSync } from 'node:fs';
import type { HookRecord } from '../model/events.ts';
import { replay } from '../model/timeline.ts';
import { writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { readStoredSessions } from './event-log.ts';

/** The launcher takes the id from the payload as it is, so it has to be safe as a file's name. */
const PLAIN_ID = /^[\w-]{1,100}$/;

/** Call this after the record is stored. */
export function updateUnblockedMark(paths: Paths, agent: string, { id, event }: HookRecord): void {
  if (!PLAIN_ID.test(id)) return;
  const mark = `${paths.unblocked}/${agent}-${id}`;
  const isBlocked = (): boolean =>
    readStoredSessions(paths, agent, id).some(
      ({ entries }) => replay(entries.map((entry) => entry.event)).requests.length > 0,
    );
  if (event.type === 'asked' || event.type === 'ended') return rmSync(mark, { force: true });
  if (existsSync(mark) || isBlocked()) return;
  writeAtomically(mark, '');
  // Another hook may have stored a request, and found no mark to remove, since the check above.
  if (isBlocked()) rmSync(mark, { force: true });
}
