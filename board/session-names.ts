// Decides which session has which of the stored names. /clear gives a session a new id and so a new key, and
// its name follows it through its process.
import type { ObservedSession } from '../core/model/session.ts';
import type { SessionName } from '../core/store/session-names.ts';

const DAY_MS = 24 * 3_600_000;
/** A name outlasts its session by this long, in case the conversation is resumed. */
const KEEP_MS = 30 * DAY_MS;

export interface NameChanges {
  toSave: SessionName[];
  /** The keys whose names have passed to another session, or have expired. */
  toRemove: string[];
}

export function assignNames(
  stored: SessionName[],
  sessions: ObservedSession[],
  now: number,
): NameChanges & { byKey: Map<string, string> } {
  const assigned = {
    byKey: new Map<string, string>(),
    toSave: [] as SessionName[],
    toRemove: [] as string[],
  };
  const namedKeys = new Set(stored.map(({ key }) => key));
  const successorOf = ({ processKey }: SessionName): ObservedSession | undefined => {
    const [only, ...others] = sessions.filter((session) => processKey && session.processKey === processKey);
    return only && others.length === 0 && !only.isResumed && !namedKeys.has(only.key) ? only : undefined;
  };

  for (const entry of stored.toSorted((a, b) => b.at - a.at)) {
    const session = sessions.find(({ key }) => key === entry.key) ?? successorOf(entry);
    if (!session) {
      if (now - entry.at > KEEP_MS) assigned.toRemove.push(entry.key);
      continue;
    }
    const { key, processKey } = session;
    namedKeys.add(key);
    assigned.byKey.set(key, entry.name);
    if (key !== entry.key) assigned.toRemove.push(entry.key);
    if (key !== entry.key || processKey !== entry.processKey || now - entry.at > DAY_MS)
      assigned.toSave.push({ key, processKey, name: entry.name, at: now });
  }
  return assigned;
}
