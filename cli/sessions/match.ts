// Decides which sessions a <session> argument stands for. In doubt it returns several, so that nothing is done.
import { LOCAL } from '../../core/model/origin.ts';
import { agentNames } from '../../hooks/agents.ts';
import { tagOf } from '../../render/names.ts';
import { type NamedSession, normalised } from './names.ts';

interface Query {
  text: string;
  words: string[];
}

type Test = (named: NamedSession, query: Query) => boolean;

/** What a key begins with, other than an agent's name: a script's, a sandbox's and another computer's. */
const OTHER_KEY_PREFIXES = ['report', 'sbx', 'remote'];
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
/** These scripts put no spaces between words, so a word can begin anywhere. */
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

function isLocal({ session }: NamedSession): boolean {
  return session.origin === LOCAL;
}

function looksLikeKey(text: string): boolean {
  const prefix = /^(.+)-[\da-v]{12}$/.exec(text)?.[1] ?? '';
  return [...agentNames(), ...OTHER_KEY_PREFIXES].includes(prefix);
}

/** A shell takes a word that begins with # for a comment, so a tag counts without it too. */
function isTagOf({ session }: NamedSession, word: string): boolean {
  const tag = word.startsWith('#') ? word : `#${word}`;
  return tag.startsWith(tagOf(session)) && tagOf(session, Infinity).startsWith(tag);
}

function isInsideWord(text: string, index: number): boolean {
  const pair = [text.charAt(index - 1), text.charAt(index)];
  return pair.every((character) => LETTER_OR_DIGIT.test(character) && !UNSPACED_SCRIPT.test(character));
}

function hasWord(text: string, word: string, part: 'whole' | 'start'): boolean {
  for (let index = text.indexOf(word); index >= 0; index = text.indexOf(word, index + 1))
    if (!isInsideWord(text, index) && (part === 'start' || !isInsideWord(text, index + word.length)))
      return true;
  return false;
}

function hasWords(named: NamedSession, { text, words }: Query, part: 'whole' | 'start'): boolean {
  const isFound = (word: string): boolean =>
    isTagOf(named, word) || named.traits.some((trait) => hasWord(trait, word, part));
  return LETTER_OR_DIGIT.test(text) && words.every(isFound);
}

/** A narrow screen cuts the middle out of a row's place. */
function isCutPlace({ row }: NamedSession, { text }: Query): boolean {
  const [start, end] = text.split('...');
  if (!start || !end) return false;
  const place = normalised(row.place);
  return place.startsWith(start) && place.endsWith(end);
}

const isName: Test = (named, { text }) =>
  named.names.includes(text) || named.session.id.toLowerCase() === text || isTagOf(named, text);

/** As in "shop main", where one word is the project and the other the branch. */
const isMadeOfNames: Test = (named, { text, words }) =>
  named.slugs.includes(text) || words.every((word) => named.traits.includes(word) || isTagOf(named, word));

const hasWholeWords: Test = (named, query) => hasWords(named, query, 'whole');

const isPartial: Test = (named, query) =>
  hasWords(named, query, 'start') || isCutPlace(named, query) || named.session.key.startsWith(query.text);

/** The text could be meant as the session's id, key or tag. A key's first word is only its agent's name. */
const isIdentifier: Test = (named, { text, words }) =>
  named.session.id.toLowerCase().startsWith(text) ||
  (text.includes('-') && named.session.key.startsWith(text)) ||
  words.some((word) => isTagOf(named, word));

const startsIdentifier: Test = (named, query) => query.words.length === 1 && isIdentifier(named, query);

/** From the closest kind of match to the loosest. The first that any session passes decides. */
const TESTS: Test[] = [
  isName,
  isMadeOfNames,
  hasWholeWords,
  (named, query) => isPartial(named, query) || startsIdentifier(named, query),
];

function preferVisible(matches: NamedSession[]): NamedSession[] {
  const visible = matches.filter(({ isVisible }) => isVisible);
  return visible.length > 0 ? visible : matches;
}

function closestMatches(sessions: NamedSession[], query: Query): NamedSession[] {
  for (const test of TESTS) {
    const passing = sessions.filter((named) => test(named, query));
    if (passing.length === 0) continue;
    // A title may quote the start of another session's id, and is then no better a match than that session.
    const quoted = test === hasWholeWords ? sessions.filter((named) => startsIdentifier(named, query)) : [];
    return preferVisible([...passing, ...quoted]);
  }
  return [];
}

/** The sessions that a whole key or id names, or undefined if the text is not one. */
function matchIdentifier(sessions: NamedSession[], given: string, text: string): NamedSession[] | undefined {
  const withKey = sessions.filter(({ session }) => session.key === text);
  if (withKey.length > 0) return withKey;
  // An outdated menu passes the key of a session that has ended, and nothing else may answer to it. Only a
  // local folder, such as claude-orchestrator, has a name of that shape by chance.
  if (looksLikeKey(text))
    return preferVisible(
      sessions.filter((named) => isLocal(named) && normalised(named.session.project) === text),
    );

  // A guest can send any id, so a local session with that id wins.
  const local = sessions.filter((named) => isLocal(named) && named.session.id === given);
  if (local.length > 0) return preferVisible(local);
  if (!UUID.test(text)) return undefined;
  const withId = sessions.filter(({ session }) => session.id.toLowerCase() === text);
  return preferVisible(withId.some(isLocal) ? withId.filter(isLocal) : withId);
}

export function matchSessions(sessions: NamedSession[], given: string): NamedSession[] {
  const text = normalised(given);
  if (text === '') return [];
  const identified = matchIdentifier(sessions, given, text);
  if (identified) return identified;

  const query = { text, words: text.split(' ') };
  const matches = closestMatches(sessions, query);
  // A guest chooses its own names, and must not win by calling itself after a local session's id, key or tag.
  const imitated =
    matches.some(isLocal) || matches.length === 0
      ? []
      : sessions.filter((named) => isLocal(named) && isIdentifier(named, query));
  return [...new Set([...matches, ...imitated])];
}
