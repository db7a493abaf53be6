// Runs the table's actions from the live board, and applies their results to it.
import type { Action, ActionContext, ActionResult } from '../../actions/action.ts';
import { actionForKey, actionsWithKeys } from '../../actions/offers.ts';
import { translator } from '../../core/language/languages.ts';
import type { Session } from '../../core/model/session.ts';
import { rowOrder } from './selection.ts';
import { type Outcome, QUIT, type WatchState } from './state.ts';

/** Runs the action that a key stands for, or starts to ask for its text. */
export async function runKey(
  state: WatchState,
  name: string,
  session: Session | undefined,
  context: ActionContext,
): Promise<Outcome> {
  const { board } = context.loaded;
  // The session can go just before the key that asks for text, and the text is then still to be taken.
  const action = actionForKey('terminal', name, session) ?? (state.isLost ? textActionFor(name) : undefined);
  if (!action) return state;
  // An action on the whole board would reach beyond the one session that a peek shows.
  if (action.target === 'board')
    return state.peek ? state : withResult(state, await action.run(board, context), context);
  const input = action.argument?.input;
  if (!input) return withResult(state, session && (await action.run(session, context)), context);
  const prompt = translator(board.language)(input.prompt);
  return { ...state, input: { action, prompt, text: (session && input.current(session)) ?? '' } };
}

function textActionFor(name: string): Action | undefined {
  return actionsWithKeys('terminal').find(
    (action) => action.key?.name === name && action.target === 'session' && action.argument?.input,
  );
}

export function withResult(state: WatchState, result: ActionResult | void, context: ActionContext): Outcome {
  if (!result) return state;
  if (state.isOnce && hasArrived(result, context)) return QUIT;
  const { focused, warning, notice } = result;
  const message = warning ?? notice ?? null;
  if (focused === undefined || focused === state.selected) return { ...state, message };
  const filter = rowOrder(context.loaded, state.filter).includes(focused) ? state.filter : undefined;
  return { ...state, selected: focused, jumps: (state.jumps ?? 0) + 1, filter, message };
}

/**
 * Whether the user is now at the session, with no warning left to read. Within one tmux server, a warning is only
 * about raising the terminal's window, and the user is typing in that window.
 */
function hasArrived(
  { focused, warning, isLimitation }: ActionResult,
  { loaded, system }: ActionContext,
): boolean {
  if (focused === undefined) return false;
  const [ownSocket, itsSocket] = [system.env, loaded.evidence.get(focused)?.info.terminal].map(
    (env) => env?.TMUX?.split(',')[0],
  );
  return !warning || Boolean(isLimitation) || (ownSocket !== undefined && ownSocket === itsSocket);
}
