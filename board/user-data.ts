// What the user has stored about sessions, which is their marks and names, and how that changes the sessions.
import type { Evidence } from '../core/model/evidence.ts';
import type { Problem } from '../core/model/problem.ts';
import { isVisit, type ObservedSession, type Session } from '../core/model/session.ts';
import { aliasKey, readAliases } from '../core/store/aliases.ts';
import { type Marks, readMarks } from '../core/store/marks.ts';
import { readSessionNames, type SessionName } from '../core/store/session-names.ts';
import { applyMarks } from './apply-marks.ts';
import type { ReadContext } from './context.ts';
import { attempt, damagedFiles } from './problems.ts';
import { assignNames } from './session-names.ts';
import type { Upkeep } from './upkeep.ts';

export interface UserData {
  /** The marks, by the session's key. */
  marks: ReadonlyMap<string, Marks>;
  aliases: ReadonlyMap<string, string>;
  sessionNames: SessionName[];
}

export function readUserData({ system: { paths }, cache }: ReadContext, problems: Problem[]): UserData {
  const stored = attempt(problems, 'the stored marks', () => readMarks(paths, cache));
  const aliases = attempt(problems, 'the stored names', () => readAliases(paths, cache));
  const sessionNames = attempt(problems, 'the stored names', () => readSessionNames(paths, cache));
  if (stored?.damaged[0]) problems.push(damagedFiles(stored.damaged, paths));
  return {
    marks: stored?.byKey ?? new Map(),
    aliases: aliases ?? new Map(),
    sessionNames: sessionNames ?? [],
  };
}

export function withUserMarks(
  observedSessions: ObservedSession[],
  evidence: Map<string, Evidence>,
  userData: UserData,
  { system, config }: ReadContext,
): { sessions: Session[] } & Pick<Upkeep, 'lapsedDismissals' | 'nameChanges' | 'visits'> {
  const now = system.now();
  const { byKey: names, ...nameChanges } = assignNames(userData.sessionNames, observedSessions, now);
  const visits: Upkeep['visits'] = new Map();
  const sessions = observedSessions.map((observed) => {
    const marks = userData.marks.get(observed.key) ?? {};
    const name = names.get(observed.key);
    const named = name === undefined ? observed : { ...observed, name };
    const alias = userData.aliases.get(aliasKey(observed)) ?? null;
    const inputAt = evidence.get(observed.key)?.input?.at ?? 0;
    const session = applyMarks(named, { marks, alias, config }, now);
    if (!isVisit(inputAt, session, now)) return session;
    const seen = { state: session.state, since: session.since, at: inputAt };
    const { unread, ...withoutUnread } = marks;
    visits.set(session.key, seen);
    return applyMarks(named, { marks: { ...withoutUnread, seen }, alias, config }, now);
  });
  const lapsedDismissals = sessions
    .filter(({ key, hidden }) => userData.marks.get(key)?.dismissed && hidden !== 'dismissed')
    .map(({ key }) => key);
  return { sessions, lapsedDismissals, nameChanges, visits };
}
