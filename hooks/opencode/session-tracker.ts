// Runs inside OpenCode: the sessions of one terminal, for both major versions.
import { excerpt } from '../../core/base/text.ts';
import type { Ask } from '../../core/model/events.ts';
import type { Message, Send, UndatedEvent } from '../shared/in-process/hook-sender.ts';
import { failureReason } from '../shared/session-info.ts';

/** Begins the id of the row for a terminal that has no session yet. */
export const PLACEHOLDER = 'terminal-';

type Details = Pick<Message, 'title' | 'model' | 'contextPercent'>;

interface TrackedSession {
  isRunning: boolean;
  isBlocked: boolean;
}

export interface SessionTracker {
  setParent: (child: string, parent: string | undefined) => void;
  rootOf: (session: string) => string;
  has: (session: string) => boolean;
  begin: (session: string, prompt?: string) => void;
  /** Does nothing unless a turn is running, since the end of one is announced several times. */
  end: (session: string, event: UndatedEvent) => void;
  /** Does nothing for a request that it has heard of. */
  ask: (session: string, ask: Ask) => void;
  answer: (session: string, call: string) => void;
  note: (session: string, details: Details) => void;
  close: () => void;
}

export function failure(message: string | undefined, status: number | undefined): UndatedEvent {
  return { type: 'failed', reason: failureReason(`${status} ${message}`), detail: excerpt(message) };
}

export function openSessionTracker(
  send: Send,
  cwd: string,
  kind: 'terminal' | 'server' | 'script',
): SessionTracker {
  const parents = new Map<string, string>();
  const rows = new Map<string, TrackedSession>();
  const details = new Map<string, Details>();
  const asked = new Set<string>();
  let isClosed = false;

  // A child is stored with its root, so there is no chain to follow and no cycle to be caught in.
  const rootOf = (session: string): string => parents.get(session) ?? session;
  const tell = (id: string, event: UndatedEvent): void => {
    if (!isClosed) send({ id, event, cwd, unattended: kind === 'script', ...details.get(id) });
  };
  const drop = (id: string): void => {
    tell(id, { type: 'ended' });
    rows.delete(id);
  };
  /** /new does not end the session before it, so one that is at rest gives way when another gets to work. */
  const activate = (id: string, change: Partial<TrackedSession>, event: UndatedEvent): void => {
    rows.set(id, { isRunning: false, isBlocked: false, ...rows.get(id), ...change });
    // First, so that the terminal is never without a row.
    tell(id, event);
    for (const [other, row] of rows) if (other !== id && !row.isRunning && !row.isBlocked) drop(other);
  };

  // There is no session until the first prompt, but there is a terminal that is ready for one.
  if (kind === 'terminal') activate(`${PLACEHOLDER}${process.pid}`, {}, { type: 'started', replaces: false });

  return {
    rootOf,
    has: (session) => rows.has(rootOf(session)),
    setParent(child, parent) {
      if (parent && parent !== child && rootOf(parent) !== child) parents.set(child, rootOf(parent));
    },
    begin(session, prompt) {
      if (parents.has(session) || (rows.get(session)?.isRunning && prompt === undefined)) return;
      // A session that gave way has ended on the board, and only a start or a prompt brings it back.
      if (!rows.has(session) && prompt === undefined) tell(session, { type: 'started', replaces: false });
      activate(
        session,
        { isRunning: true },
        prompt === undefined
          ? { type: 'woke', returned: null }
          : { type: 'prompted', prompt: excerpt(prompt) },
      );
    },
    end(session, event) {
      if (!rows.get(session)?.isRunning) return;
      rows.set(session, { isRunning: false, isBlocked: false });
      tell(session, event);
    },
    ask(session, ask) {
      if (asked.has(ask.call)) return;
      asked.add(ask.call);
      const root = rootOf(session);
      activate(
        root,
        { isBlocked: true },
        { type: 'asked', actor: root === session ? null : session, ask, reminder: false },
      );
    },
    answer(session, call) {
      const root = rootOf(session);
      const row = rows.get(root);
      if (!row) return;
      row.isBlocked = false;
      tell(root, { type: 'answered', actor: root === session ? null : session, call });
    },
    note(session, news) {
      const before = details.get(session);
      const after = {
        ...before,
        ...Object.fromEntries(Object.entries(news).filter(([, value]) => value !== undefined)),
      };
      if (parents.has(session) || JSON.stringify(after) === JSON.stringify(before)) return;
      details.set(session, after);
      if (rows.has(session)) tell(session, { type: 'noted' });
    },
    close() {
      for (const id of [...rows.keys()]) drop(id);
      // Idle events can still follow.
      isClosed = true;
    },
  };
}
