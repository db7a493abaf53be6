// Everything that a person may call a session on the command line.
import { oneLine } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { machineOf } from '../../core/model/origin.ts';
import type { Session } from '../../core/model/session.ts';
import { tagOf } from '../../render/names.ts';
import { type BoardRow, rowsOf } from '../../render/rows.ts';

export interface NamedSession {
  session: Session;
  row: BoardRow;
  isVisible: boolean;
  /** The texts that name the session, each as `normalised` gives it. */
  names: string[];
  /** The same, with those that only help to describe it, such as its agent. */
  traits: string[];
  /** The names and the shown prompt as shell completion writes them. */
  slugs: string[];
}

export interface SessionList {
  board: Board;
  config: Config;
  /** The board's sessions together with the hidden ones. */
  all: Session[];
}

const LONGEST_SLUG = 60;

/** Removes the differences that a person does not see or mean: letter case, spacing and Unicode's forms. */
export function normalised(text: string): string {
  return oneLine(text).normalize('NFKC').toLowerCase();
}

/** The text as one word that needs no quotes in any shell: "Fix the login!" becomes fix-the-login. */
export function slugOf(text: string): string {
  const withoutFullStops = normalised(text).replace(/\.(?![\p{L}\p{N}])/gu, ' ');
  const slug = (withoutFullStops.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_./]*/gu) ?? []).join('-');
  const lastBreak = slug.lastIndexOf('-', LONGEST_SLUG);
  return slug.length > LONGEST_SLUG && lastBreak > 0 ? slug.slice(0, lastBreak) : slug;
}

/** The project with the session's tag, which tells sessions apart when nothing that they show does. */
export function taggedProject(session: Session): string {
  return `${session.alias ?? session.project} ${tagOf(session)}`;
}

function normalisedTexts(texts: (string | null)[]): string[] {
  return texts.flatMap((text) => (text ? normalised(text) : []));
}

function withNames(row: BoardRow, isVisible: boolean): NamedSession {
  const { session, label, place } = row;
  const { name, alias, project, branch, title, prompt, root, origin, agent, profile } = session;
  const names = normalisedTexts([name, alias, project, branch, title, label, place, taggedProject(session)]);
  const folder = root.slice(root.lastIndexOf('/') + 1);
  // A row shows the prompt in place of a title that it lacks.
  const shownTexts = [...names, ...normalisedTexts([title ? null : prompt])];
  const traits = [...shownTexts, ...normalisedTexts([folder, machineOf(origin), agent, profile])];
  return { session, row, isVisible, names, traits, slugs: shownTexts.map(slugOf) };
}

/** A row's text depends on the rows around it, so the visible sessions are named among themselves. */
export function nameSessions({ board, config, all }: SessionList): NamedSession[] {
  const visible = new Set(board.sessions);
  const hiddenRows = rowsOf({ ...board, sessions: all }, config).filter(
    ({ session }) => !visible.has(session),
  );
  return [
    ...rowsOf(board, config).map((row) => withNames(row, true)),
    ...hiddenRows.map((row) => withNames(row, false)),
  ];
}
