// What the commands and the live board's keys both do.
import type { LoadedBoard } from '../board/load.ts';
import { Failure } from '../core/base/errors.ts';
import { shellQuote } from '../core/base/shell-quote.ts';
import type { Session } from '../core/model/session.ts';
import { statOf } from '../core/system/files.ts';
import type { System } from '../core/system/system.ts';
import { type AgentName, SETUPS } from '../hooks/agents.ts';
import { focusSession, openInTerminal } from './focus/focus.ts';
import type { FocusResult } from './focus/terminal.ts';
import { keepUnseen, markSeen } from './triage.ts';

/** Throws if nothing came forward. */
export async function goTo(session: Session, loaded: LoadedBoard, system: System): Promise<FocusResult> {
  // First, so that a second press of the hotkey moves on even while this one is still under way.
  markSeen(session, system);
  const result = await focusSession(session, loaded, system);
  if (result.shown) return result;
  keepUnseen(session, system);
  throw new Failure(result.warning ?? 'Nothing could be brought forward.');
}

export async function startSession(
  agent: AgentName,
  dir: string,
  loaded: LoadedBoard,
  system: System,
): Promise<void> {
  if (!statOf(dir)?.isDirectory()) throw new Failure(`${dir} is not a folder; name one that exists.`);
  const { command } = SETUPS[agent];
  if (await openInTerminal({ dir, argv: [command] }, loaded, system)) return;
  throw new Failure(`No terminal could be opened; run this in one: cd ${shellQuote(dir)} && ${command}`);
}
