// The shape of an entry in the table of actions.
import type { LoadedBoard } from '../board/read.ts';
import type { Word } from '../core/language/en.ts';
import type { Translate } from '../core/language/languages.ts';
import type { Board } from '../core/model/board.ts';
import type { MenuSection } from '../core/model/offers.ts';
import type { Session } from '../core/model/session.ts';
import type { System } from '../core/system/system.ts';
import type { FocusResult } from './focus/terminal.ts';

/** Where an action can have a button or a key. The command line is described by `command` instead. */
export type Surface = 'menu' | 'terminal' | 'page';

export interface ActionContext {
  loaded: LoadedBoard;
  system: System;
}

export interface ActionResult extends Pick<FocusResult, 'warning' | 'isLimitation'> {
  /** The key of the session that was brought to the front. */
  focused?: string;
  /** A message that says what the action has done, or why it had nothing to do. */
  notice?: string;
}

/** The action has a command of its own, which is named by its verb. */
interface OwnCommand {
  help: string;
  /** A hotkey or a click usually runs the command, so its warnings and failures become notifications too. */
  notifies?: boolean;
}

/** The action's command is not made from the table, but by a file of its own in cli/commands. */
interface CustomCommand {
  isCustom: true;
}

/** The action is a variant of another's command, run as `<variantOf> [key] <words>`. */
interface CommandVariant {
  variantOf: string;
  words: string[];
  /** What the command's help says about the flag, if `words` is one. */
  help?: string;
}

interface Button<Target> {
  /** The button's text. `argument` is one of the button's `choices`, if the menu lists them. */
  label: (say: Translate, target: Target, argument?: string) => string;
  /** Hides the button while it would be of no use. The key and the command still work then. */
  isShown?: (target: Target) => boolean;
  /** Limits the button to one surface. */
  only?: Surface;
}

interface ActionOn<Target> {
  /** The action's name in the page's requests. */
  verb: string;
  /** The menu and the page run this command, so it is null only for a key of the live board alone. */
  command: OwnCommand | CustomCommand | CommandVariant | null;
  /**
   * The action's key in the live board and on the page. If several actions share a key, it runs the last one
   * in the table that applies, and only one of them should have the `hint`.
   */
  key?: { name: string; hint?: Word; only?: Surface };
  run: (
    target: Target,
    context: ActionContext,
    argument?: string,
  ) => ActionResult | void | Promise<ActionResult | void>;
}

export interface SessionAction extends ActionOn<Session> {
  target: 'session';
  /** The action is for sessions that have ended, and for no others. */
  isForEnded?: boolean;
  /** No surface runs the action for a session that it does not apply to. */
  appliesTo?: (session: Session) => boolean;
  /** The command's error if the action does not apply. Without it, the command does nothing and succeeds. */
  refusal?: (session: Session) => string;
  button?: Button<Session> & {
    /** The button's icon on the page, as an SVG path on a 16 × 16 grid. */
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
    /** How to ask for the argument if it was not given. `fallback` is the value while `current` is null. */
    input?: {
      prompt: Word;
      current: (session: Session) => string | null;
      fallback: (session: Session) => string;
    };
  };
}

export interface BoardAction extends ActionOn<Board> {
  target: 'board';
  button?: Button<Board> & {
    /** The setting that holds the global hotkey of the menu's item. Such an item comes first in its section. */
    shortcut?: 'NEXT_SHORTCUT';
    section?: MenuSection;
  };
}

export type Action = SessionAction | BoardAction;
