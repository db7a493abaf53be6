// What the floating board is sent. It imports nothing, since the page's own code is checked against it.

export interface ButtonView {
  verb: string;
  label: string;
}

export interface RowButtonView extends ButtonView {
  /** An SVG path on a grid of 16. */
  icon: string;
  /** The key that presses the button while its row is selected. */
  key?: string;
  /** For an action that asks for text first: the question, and the text to start from. */
  input?: { prompt: string; value: string };
}

export interface KeyHintView {
  key: string;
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
  actions: RowButtonView[];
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
  actions: ButtonView[];
  /** The verb that each key asks for, of those that act on the board as a whole. */
  boardKeys: Record<string, string>;
  /** A viewer, who may not act, is shown only the keys that move and the window's own. */
  keyHints: Record<'move' | 'actions' | 'window', KeyHintView[]>;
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
