// The shape of an entry in the table of actions.
import type { LoadedBoard } from '../board/read.ts';
import type { Word } from '../core/language/en.ts';
import type { Translate } from '../core/language/languages.ts';
import type { Board } from '../core/model/board.ts';
import type { Session } from '../core/model/session.ts';
import type { System } from '../core/system/system.ts';
import type { FocusResult } from './focus/terminal.ts';

/** The command line is no surface in this sense: `command` says what an action is there. */
export type Surface = 'menu' | 'terminal' | 'page';

export interface ActionContext {
  loaded: LoadedBoard;
  system: System;
}

export interface ActionResult extends Pick<FocusResult, 'warning' | 'isLimitation'> {
  /** The key of the session that came forward. */
  focused?: string;
  /** Why there was nothing to do. */
  notice?: string;
}

/** The action has a command of its own, which is named by its verb. */
interface OwnCommand {
  help: string;
  /** A hotkey or a click usually runs the command, so its warnings and failures become notifications too. */
  notifies?: boolean;
}

/** The action is a form of another action's command: these words follow that verb, and the key if there is one. */
interface CommandVariant {
  variantOf: string;
  words: string[];
}

interface Button<Target> {
  /** `argument` is one of the menu's choices. */
  label: (say: Translate, target: Target, argument?: string) => string;
  /** Hides the button while it would be of no use. The key and the command still work then. */
  isShown?: (target: Target) => boolean;
  only?: Surface;
}

interface ActionOn<Target> {
  /** The action's name in the page's requests. */
  verb: string;
  command?: OwnCommand | CommandVariant;
  /**
   * The key in the live board and on the page. Of the actions that share a key, the last one that applies is
   * taken, and one of them gives the hint.
   */
  key?: { name: string; hint?: Word; only?: Surface };
  run: (target: Target, context: ActionContext, argument?: string) => void | Promise<ActionResult | void>;
}

export interface SessionAction extends ActionOn<Session> {
  target: 'session';
  /** No surface runs the action for a session that it does not apply to. */
  appliesTo?: (session: Session) => boolean;
  /** What the command says of such a session. Without it, the command does nothing and succeeds. */
  refusal?: (session: Session) => string;
  button?: Button<Session> & {
    /** An SVG path on a grid of 16, for the page. */
    icon: string;
    /** The menu has an item for each of these arguments, in place of one for the default. */
    choices?: string[];
    /** The menu's row turns into this action while ⌥ is held. */
    isAlternate?: boolean;
  };
  argument?: {
    /** How the command's help writes the argument. */
    usage: string;
    /** Throws if the argument is malformed. */
    check?: (text: string) => unknown;
    /** For text that is asked for when it is not given. `standard` is what holds while `current` is null. */
    input?: {
      prompt: Word;
      current: (session: Session) => string | null;
      standard: (session: Session) => string;
    };
  };
}

export interface BoardAction extends ActionOn<Board> {
  target: 'board';
  button?: Button<Board> & {
    /** The setting that holds the global hotkey of the menu's item. */
    shortcut?: 'NEXT_SHORTCUT';
    /** The menu lists the item under "Manage sessions". */
    isInManage?: boolean;
  };
}

export type Action = SessionAction | BoardAction;
