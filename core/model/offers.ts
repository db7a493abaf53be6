// The user's actions as a surface shows them. actions/offers.ts makes these from the table of actions.
import type { Session } from './session.ts';

/** A menu item or a button. */
export interface Offer {
  verb: string;
  label: string;
  /** The launcher's arguments: fixed words and a session's key, never untrusted text. */
  command: string[];
  /** The keyboard key that runs the same action. */
  key?: string;
}

export interface SessionOffer extends Offer {
  /** An SVG path on a 16 by 16 grid. */
  icon: string;
  /** The question and the initial text, if the action asks the user for text first. */
  input?: { prompt: string; value: string };
}

/** Where the menu lists an action on the board: under "Manage sessions", or with the sessions that were open. */
export type MenuSection = 'manage' | 'wereOpen';

export interface BoardOffer extends Offer {
  /** A global hotkey. It is empty if the user has turned it off. */
  shortcut?: string;
  section?: MenuSection;
}

export interface KeyHint {
  key: string;
  label: string;
}

export interface Offers {
  /** What a click on a session's row does. */
  clickOn: (session: Session) => Pick<Offer, 'verb' | 'command'>;
  forSession: (session: Session) => SessionOffer[];
  /** What a menu's row turns into while ⌥ is held. */
  alternateFor: (session: Session) => SessionOffer | undefined;
  forBoard: BoardOffer[];
}
