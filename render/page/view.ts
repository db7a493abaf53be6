// What the floating board is sent. It imports nothing, since the page's own code is checked against it.

export type Verb =
  'focus' | 'next' | 'dismiss' | 'restore' | 'unread' | 'snooze' | 'wake' | 'rename' | 'clear-errors';

export interface Action {
  verb: Verb;
  label: string;
}

export interface RowView {
  key: string;
  state: string;
  /** The project's name, as a rename would replace it. */
  name: string;
  place: string;
  status: string;
  notes: string[];
  isMuted: boolean;
  actions: Action[];
}

export interface GroupView {
  id: string;
  heading: string;
  isFolded: boolean;
  rows: RowView[];
}

export interface PageView {
  language: string;
  /** The state that matters most, or `none`. */
  light: string;
  summary: string;
  groups: GroupView[];
  meters: { level: string; percent: number; text: string }[];
  hints: string[];
  problems: string[];
  /** For the board as a whole. */
  actions: Action[];
  words: Record<
    | 'compact'
    | 'appearance'
    | 'popOut'
    | 'poppedOut'
    | 'lost'
    | 'refused'
    | 'viewOnly'
    | 'renamePrompt'
    | 'keys'
    | 'viewerKeys',
    string
  >;
}
