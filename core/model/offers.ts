// The user's actions as a surface shows them. actions/offers.ts makes these from the table of actions.
import type { Session } from './session.ts';

/** A menu item or a button. */
export interface Offer {
  verb: string;
  label: string;
  /** The arguments for the launcher: fixed words and a key, never text. */
  command: string[];
  /** The key that does the same. */
  key?: string;
}

export interface SessionOffer extends Offer {
  /** An SVG path on a grid of 16. */
  icon: string;
  /** For an action that asks for text first: the question, and the text to start from. */
  input?: { prompt: string; value: string };
}

export interface BoardOffer extends Offer {
  /** A global hotkey. It is empty if the user has turned it off. */
  shortcut?: string;
  /** The menu lists the offer under "Manage sessions". */
  isInManage: boolean;
}

export interface KeyHint {
  key: string;
  label: string;
}

export interface Offers {
  forSession: (session: Session) => SessionOffer[];
  /** What a menu's row turns into while ⌥ is held. */
  alternateFor: (session: Session) => SessionOffer | undefined;
  forBoard: BoardOffer[];
}
