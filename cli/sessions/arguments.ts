// Declares a command's <session> argument, and tells its words from those of the argument that follows.
import type { Command } from 'commander';
import type { SessionAction } from '../../actions/action.ts';
import { isFailure, wrongUsage } from '../../core/base/errors.ts';
import type { Session } from '../../core/model/session.ts';
import { findSession, lookUpSession, noSessionMatches } from './find.ts';
import { matchSessions } from './match.ts';
import { nameSessions, type SessionList } from './names.ts';

const SESSION_HELP = 'its name, project, branch or words of its title, or its key or id';

export interface SessionAndArgument {
  session: Session;
  argument?: string;
}

/** A session's name may be several words without quotes, so the command's `args` are to be read whole. */
export function addSessionArgument(command: Command, need: 'required' | 'optional' = 'required'): Command {
  return command
    .argument(need === 'required' ? '<session>' : '[session]', SESSION_HELP)
    .allowExcessArguments();
}

export function parseSessionWords(
  words: string[],
  { argument }: SessionAction,
  list: SessionList,
): SessionAndArgument {
  if (!argument || words.length === 1) return { session: findSession(list, words.join(' ')) };
  if (argument.check) return splitOffLastWord(words, argument.check, list);
  // Free text could begin at any word, so the session is the first one alone.
  const [first = '', ...rest] = words;
  const session = findSession(list, first);
  const name = rest.join(' ');
  const isClear = first === session.key || first === session.id || first.includes(' ') || name.trim() === '';
  if (!isClear) assertNotOneName(`${first} ${name}`, session, list);
  return { session, argument: name };
}

/** Other commands take `fix login` for one session, so `rename fix login` may not mean a new name at all. */
function assertNotOneName(whole: string, session: Session, list: SessionList): void {
  if (matchSessions(nameSessions(list), whole).length === 0) return;
  throw wrongUsage(
    `"${whole}" could be all one session's name`,
    `put that name in quotes, or give the key ${session.key} and then the new name`,
  );
}

/** The last word is the argument if it has that form, as in `snooze fix login 2h`. */
function splitOffLastWord(
  words: string[],
  check: (text: string) => unknown,
  list: SessionList,
): SessionAndArgument {
  const whole = words.join(' ');
  const start = words.slice(0, -1).join(' ');
  const last = words.at(-1) ?? '';
  try {
    check(last);
  } catch (error) {
    if (!isFailure(error)) throw error;
    const session = last.trim() === '' ? undefined : lookUpSession(list, whole);
    if (session) return { session };
    throw wrongUsage(`${noSessionMatches(whole)}, and ${error.what}`, error.remedy);
  }

  const session = findSession(list, start);
  if (start !== session.key && start !== session.id) assertNoOtherReading(whole, last, session, list);
  return { session, argument: last };
}

/** In `snooze issue 15`, the number could also be part of another session's title. */
function assertNoOtherReading(whole: string, last: string, session: Session, list: SessionList): void {
  const readings = matchSessions(nameSessions(list), whole).map((named) => named.session);
  if (readings.length === 0 || readings.includes(session)) return;
  throw wrongUsage(
    `"${last}" could be part of the name "${whole}"`,
    `put that name in quotes, or give the other session's key, ${session.key}`,
  );
}
