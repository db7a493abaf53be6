// Turns the table of actions into what each surface needs: its buttons, its keys and their commands.
import type { Config } from '../core/config/settings.ts';
import { type Translate, translator } from '../core/language/languages.ts';
import type { Board } from '../core/model/board.ts';
import type { BoardOffer, KeyHint, Offers, SessionOffer } from '../core/model/offers.ts';
import type { Session } from '../core/model/session.ts';
import type { Action, BoardAction, SessionAction, Surface } from './action.ts';
import { ACTIONS } from './table.ts';

function isOn(surface: Surface, control: { only?: Surface } | undefined): boolean {
  return control !== undefined && (control.only ?? surface) === surface;
}

export function applies({ appliesTo, isForEnded = false }: SessionAction, session: Session): boolean {
  return isForEnded === (session.ended !== undefined) && (appliesTo?.(session) ?? true);
}

/** The launcher's arguments that run an action. `key` is the session's, for an action on a session. */
export function commandFor({ verb, command }: Action, key?: string): string[] {
  const target = key === undefined ? [] : [key];
  return command && 'variantOf' in command
    ? [command.variantOf, ...target, ...command.words]
    : [verb, ...target];
}

/** The actions that a surface has a button or a key for. */
export function actionsOn(surface: Surface): Action[] {
  return ACTIONS.filter(({ button, key }) => isOn(surface, button) || isOn(surface, key));
}

export function actionsWithKeys(surface: Surface): Action[] {
  return ACTIONS.filter(({ key }) => isOn(surface, key));
}

/** The action that a key stands for, given the selected session. */
export function actionForKey(
  surface: Surface,
  name: string,
  session: Session | undefined,
): Action | undefined {
  return actionsWithKeys(surface).findLast(
    (action) =>
      action.key?.name === name && (action.target === 'board' || (session && applies(action, session))),
  );
}

export function keyHintsOn(surface: Surface, say: Translate): KeyHint[] {
  const boundKeys = actionsWithKeys(surface).map(({ key }) => key?.name);
  return ACTIONS.flatMap(({ key }) =>
    key?.hint && boundKeys.includes(key.name) ? [{ key: key.name, label: say(key.hint) }] : [],
  );
}

function sessionOffers(
  action: SessionAction,
  session: Session,
  surface: Surface,
  say: Translate,
): SessionOffer[] {
  const { verb, button, key, argument } = action;
  if (!button || !isOn(surface, button) || !applies(action, session) || button.isShown?.(session) === false)
    return [];
  const input = argument?.input;
  const offerFor = (choice?: string): SessionOffer => ({
    verb,
    label: button.label(say, session, choice),
    command: [...commandFor(action, session.key), ...(choice ? [choice] : [])],
    key: isOn(surface, key) ? key?.name : undefined,
    icon: button.icon,
    input: input && { prompt: say(input.prompt), value: input.current(session) ?? input.fallback(session) },
  });
  return surface === 'menu' && button.choices ? button.choices.map(offerFor) : [offerFor()];
}

function boardOffers(action: BoardAction, board: Board, surface: Surface, config: Config): BoardOffer[] {
  const { verb, button } = action;
  if (!button || !isOn(surface, button) || button.isShown?.(board) === false) return [];
  return [
    {
      verb,
      label: button.label(translator(board.language), board),
      command: commandFor(action),
      shortcut: button.shortcut && config[button.shortcut],
      section: button.section,
    },
  ];
}

export function offersOn(surface: Surface, board: Board, config: Config): Offers {
  const say = translator(board.language);
  const onSessions = ACTIONS.filter((action) => action.target === 'session');
  const onBoard = ACTIONS.filter((action) => action.target === 'board');
  const alternates = onSessions.filter(({ button }) => button?.isAlternate);
  return {
    clickOn(session) {
      const verb = session.ended ? 'resume' : 'focus';
      return { verb, command: [verb, session.key] };
    },
    forSession: (session) => onSessions.flatMap((action) => sessionOffers(action, session, surface, say)),
    alternateFor: (session) =>
      alternates.flatMap((action) => sessionOffers(action, session, surface, say))[0],
    forBoard: onBoard.flatMap((action) => boardOffers(action, board, surface, config)),
  };
}
