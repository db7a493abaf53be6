// Keeps sessions apart by name: what to add to those that would read the same, and how to cut their names.
import { clip, joined, oneLine, widthOf } from '../core/base/text.ts';
import type { Config } from '../core/config/settings.ts';
import type { Session } from '../core/model/session.ts';
import { cutPlace } from './cut-place.ts';

/** Where a session works. */
export interface Place {
  /** The project, after its machine if that is another one. */
  name: string;
  /** The branch, and the agent and profile where they are needed: `@ main [codex]`. It may be empty. */
  qualifiers: string;
}

const TAG_LENGTH = 4;
const PROMPT_COLUMNS = 32;

/** The start of the hash in a session's key, such as #3k9f. It names a session when nothing else does. */
export function tagOf({ key }: Pick<Session, 'key'>, length = TAG_LENGTH): string {
  return `#${key.slice(key.lastIndexOf('-') + 1).slice(0, length)}`;
}

/** Returns the function that gives one of these sessions its tag: a longer one if another has the same. */
function taggerFor(rivals: Session[]): (session: Session) => string {
  const clashing = new Set(sameTextGroups(rivals, tagOf).flat());
  return (session) => (clashing.has(session) ? tagOf(session, Infinity) : tagOf(session));
}

/** The lists of items that have the same text, where there are several. */
function sameTextGroups<Item>(items: Item[], textOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const text = textOf(item);
    const group = groups.get(text) ?? [];
    groups.set(text, group);
    group.push(item);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

function folderName(dir: string): string {
  return dir.slice(dir.lastIndexOf('/') + 1);
}

/** What may tell a session from another in the same place, the most telling first. */
function labelChoices(session: Session, config: Config): (string | null)[] {
  const { title, prompt, root, cwd, project, tmuxWindow } = session;
  const ownFolder = (dir: string): string | null => (folderName(dir) === project ? null : folderName(dir));
  return [
    config.HIDE_DETAILS ? null : title,
    ownFolder(root),
    tmuxWindow && `tmux ${tmuxWindow}`,
    ownFolder(cwd),
    config.HIDE_DETAILS ? null : prompt && clip(prompt, PROMPT_COLUMNS),
  ];
}

/** For each session, the first of its choices that none of the others has. */
function ownLabels(alike: Session[], config: Config): [Session, string][] {
  const uses = new Map<string | null, number>();
  for (const choice of alike.flatMap((session) => [...new Set(labelChoices(session, config))]))
    uses.set(choice, (uses.get(choice) ?? 0) + 1);
  const tagFor = taggerFor(alike);
  return alike.map((session) => [
    session,
    labelChoices(session, config).find((choice) => choice && uses.get(choice) === 1) ?? tagFor(session),
  ]);
}

export function placeText({ name, qualifiers }: Place, label: string | null | undefined): string {
  return joined(' · ', [joined(' ', [name, qualifiers]), label]);
}

/**
 * What to add to each session's place: the name that the user gave it and, if it would still read like another,
 * its title, worktree or tmux window.
 */
export function labelsOf(places: Map<Session, Place>, config: Config): Map<Session, string> {
  const labels = new Map<Session, string>();
  function addLabel(session: Session, label: string): void {
    labels.set(session, joined(' · ', [labels.get(session), oneLine(label)]));
  }
  function findAlike(): Session[][] {
    const groups = sameTextGroups([...places], ([session, place]) => placeText(place, labels.get(session)));
    return groups.map((group) => group.map(([session]) => session));
  }

  for (const session of places.keys()) if (session.name) addLabel(session, session.name);
  for (const alike of findAlike())
    for (const [session, label] of ownLabels(alike, config)) addLabel(session, label);
  // One session's title can be another's name.
  for (const alike of findAlike()) {
    const tagFor = taggerFor(alike);
    for (const session of alike) addLabel(session, tagFor(session));
  }
  return labels;
}

export interface NameToFit {
  session: Session;
  name: string;
  qualifiers?: string;
  label?: string | null;
  columns: number;
}

function cutName({ name, qualifiers = '', label }: NameToFit, columns: number): string {
  return cutPlace({ name, qualifiers, label: label ?? '' }, columns).join('');
}

/** Cuts each name that lacks room. Names that would then read the same end in their tags. */
export function fitNames(names: NameToFit[]): Map<string, string> {
  const cuts = names.map((name) => ({ name, cut: cutName(name, name.columns) }));
  const fitted = new Map(cuts.map(({ name, cut }) => [name.session.key, cut]));
  for (const group of sameTextGroups(cuts, ({ cut }) => cut)) {
    const tagFor = taggerFor(group.map(({ name }) => name.session));
    for (const { name } of group) {
      const tag = tagFor(name.session);
      fitted.set(name.session.key, joined(' ', [cutName(name, name.columns - widthOf(tag) - 1), tag]));
    }
  }
  return fitted;
}
