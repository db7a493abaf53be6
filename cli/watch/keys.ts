import type { Key } from 'node:readline';
import { goTo, startSession } from '../../actions/go-to.ts';
import {
  clearErrors,
  DEFAULT_SNOOZE_MS,
  dismiss,
  markUnread,
  nextSession,
  rename,
  restore,
  snooze,
} from '../../actions/triage.ts';
import type { LoadedBoard } from '../../board/load.ts';
import { LOCAL, type Session } from '../../core/model/session.ts';
import type { System } from '../../core/system/system.ts';
import { isAgentName } from '../../hooks/agents.ts';
import { allRows, groupsOf } from '../../render/rows.ts';
import { translator } from '../../render/words.ts';

export interface WatchState {
  /** A key, so that the selection stays with its session when rows move. */
  selected: string;
  /** Where the selection goes if its session leaves. */
  position: number;
  message: string | null;
  /** What has been typed, while renaming. */
  newName: string | null;
}

export const QUIT = 'quit';

function sessionsInOrder({ board, config }: LoadedBoard): Session[] {
  return allRows(groupsOf(board, config)).map(({ session }) => session);
}

export function withSelection(state: WatchState, loaded: LoadedBoard, step = 0): WatchState {
  const sessions = sessionsInOrder(loaded);
  const found = sessions.findIndex(({ key }) => key === state.selected);
  const position = Math.max(0, Math.min((found < 0 ? state.position : found) + step, sessions.length - 1));
  // A name that was being typed for a session that has left must not go to its neighbour.
  return {
    ...state,
    position,
    selected: sessions[position]?.key ?? '',
    newName: found < 0 ? null : state.newName,
  };
}

export async function onKey(
  before: WatchState,
  text: string | undefined,
  key: Key,
  loaded: LoadedBoard,
  system: System,
): Promise<WatchState | typeof QUIT> {
  const state = { ...before, message: null };
  const { board } = loaded;
  const session = board.sessions.find((one) => one.key === state.selected);
  if (state.newName !== null && session)
    return { ...state, newName: typed(state.newName, text, key, session, system) };
  const visit = async (target: Session): Promise<WatchState> => ({
    ...state,
    selected: target.key,
    message: (await goTo(target, loaded, system)).warning ?? null,
  });

  const name = key.ctrl ? undefined : (key.name ?? text);
  if (name === 'q') return QUIT;
  if (name === 'up' || name === 'k') return withSelection(state, loaded, -1);
  if (name === 'down' || name === 'j') return withSelection(state, loaded, 1);
  if (name === 'n') {
    const next = nextSession(board);
    return next ? visit(next) : { ...state, message: translator(board.language)('nothingNext') };
  }
  if (name === 'z') restore(loaded.all, system);
  if (!session) return state;
  if (name === 'return' || name === 'enter') return visit(session);
  if (name === 'r') return { ...state, newName: session.alias ?? '' };
  if (name === 'u' && session.state === 'ready') markUnread(session, system);
  if (name === 's') snooze(session, session.snoozed ? 0 : DEFAULT_SNOOZE_MS, system);
  if (name === 'd') dismiss(session, system);
  if (name === 'e') clearErrors(board.sessions, system);
  if (name === '+' && session.origin === LOCAL && isAgentName(session.agent))
    await startSession(session.agent, session.cwd, loaded, system);
  return state;
}

/** The name so far, or null once it is saved or abandoned. */
function typed(
  name: string,
  text: string | undefined,
  key: Key,
  session: Session,
  system: System,
): string | null {
  if (key.name === 'escape') return null;
  if (key.name === 'backspace') return [...name].slice(0, -1).join('');
  if (key.name !== 'return' && key.name !== 'enter') return text && !key.ctrl ? name + text : name;
  rename(session, name, system);
  return null;
}
