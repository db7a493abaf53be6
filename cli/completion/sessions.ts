// Suggests each live session by one word that a command resolves to that session and to no other.
import { clipMiddle } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { describe } from '../sessions/find.ts';
import { matchSessions } from '../sessions/match.ts';
import {
  type NamedSession,
  nameSessions,
  type SessionList,
  slugOf,
  taggedProject,
} from '../sessions/names.ts';
import type { Suggestion } from './suggestions.ts';

const DESCRIPTION_COLUMNS = 60;

/** The session's names, the most familiar first. None of them needs quotes in a shell. */
function wordsFor({ session, row }: NamedSession, { HIDE_DETAILS }: Config): string[] {
  const { name, alias, project, branch, title, prompt, key, id } = session;
  // Bash shows no descriptions, so a prompt tells untitled sessions apart better than their tags would.
  const shownTitle = HIDE_DETAILS ? null : (title ?? prompt);
  const texts = [name, alias ?? project, shownTitle, row.place, branch, row.label, taggedProject(session)];
  const slugs = texts.map((text) => slugOf(text ?? '')).filter(Boolean);
  return [...slugs, key, ...(/^\w[\w.-]*$/.test(id) ? [id] : [])];
}

/** Hidden sessions are suggested only when no visible one begins with what is typed. */
export function suggestSessions(list: SessionList, typed: string): Suggestion[] {
  const sessions = nameSessions(list);
  const owners = new Map<string, NamedSession | undefined>();
  function ownerOf(word: string): NamedSession | undefined {
    if (!owners.has(word)) {
      const matches = matchSessions(sessions, word);
      owners.set(word, matches.length === 1 ? matches[0] : undefined);
    }
    return owners.get(word);
  }
  function suggest(named: NamedSession): Suggestion[] {
    const word = wordsFor(named, list.config).find(
      (candidate) => candidate.toLowerCase().startsWith(typed.toLowerCase()) && ownerOf(candidate) === named,
    );
    return word ? [{ word, description: clipMiddle(describe(named), DESCRIPTION_COLUMNS) }] : [];
  }

  const visible = sessions.filter(({ isVisible }) => isVisible).flatMap(suggest);
  return visible.length > 0 || typed === '' ? visible : sessions.flatMap(suggest);
}
