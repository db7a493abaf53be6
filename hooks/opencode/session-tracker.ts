// Runs inside OpenCode 1 and 2. Tracks the sessions of one process, and sends their events to the hook.
import { excerpt } from '../../core/base/text.ts';
import type { Ask } from '../../core/model/events.ts';
import { lastWordsOf } from '../../core/model/last-words.ts';
import type { Message, Send, UndatedEvent } from '../shared/in-process/hook-sender.ts';
import type { Responder } from '../shared/in-process/waiting-hook.ts';
import { failureReason } from '../shared/session-info.ts';
import { openRecentCalls } from './approvals.ts';
import { sparingQueue } from './responders.ts';

/** The id prefix of the placeholder row for a terminal that has no session yet. */
export const PLACEHOLDER = 'terminal-';

type Details = Pick<Message, 'title' | 'model' | 'contextPercent'>;

interface TrackedSession {
  isRunning: boolean;
  isBlocked: boolean;
  /** The latest text that the agent has written in the running turn. */
  reply?: string;
}

export interface SessionTracker {
  calls: ReturnType<typeof openRecentCalls>;
  setParent: (child: string, parent: string | undefined) => void;
  rootOf: (session: string) => string;
  has: (session: string) => boolean;
  begin: (session: string, prompt?: string) => void;
  /** Ends the turn. Does nothing unless one is running, since OpenCode announces an end several times. */
  end: (session: string, event: UndatedEvent) => void;
  setReply: (session: string, text: string | undefined) => void;
  /** Opens a request. Does nothing if the same request was seen before. */
  ask: (session: string, ask: Ask, responder?: Responder) => void;
  answer: (session: string, call: string) => void;
  note: (session: string, details: Details) => void;
  close: () => void;
}

export function failureEvent(message: string | undefined, status: number | undefined): UndatedEvent {
  return { type: 'failed', reason: failureReason(`${status} ${message}`), detail: excerpt(message) };
}

export function openSessionTracker(
  send: Send,
  cwd: string,
  kind: 'terminal' | 'server' | 'script',
): SessionTracker {
  const parents = new Map<string, string>();
  const sessions = new Map<string, TrackedSession>();
  const details = new Map<string, Details>();
  const asked = new Set<string>();
  /** The session of each request that is open. */
  const open = new Map<string, string>();
  let isClosed = false;

  // A child session maps straight to its root session, so there is no chain to follow and no risk of a cycle.
  const rootOf = (session: string): string => parents.get(session) ?? session;
  const emit = (id: string, event: UndatedEvent, responder?: Responder): void => {
    if (!isClosed) send({ id, event, cwd, unattended: kind === 'script', ...details.get(id) }, responder);
  };
  const drop = (id: string): void => {
    emit(id, { type: 'ended' });
    sessions.delete(id);
  };
  /** OpenCode's /new does not end the previous session, so activating one session drops all idle ones. */
  const activate = (
    id: string,
    change: Partial<TrackedSession>,
    event: UndatedEvent,
    responder?: Responder,
  ): void => {
    sessions.set(id, { isRunning: false, isBlocked: false, ...sessions.get(id), ...change });
    // The event is sent before the others are dropped, so that the terminal is never without a row.
    emit(id, event, responder);
    for (const [other, tracked] of sessions)
      if (other !== id && !tracked.isRunning && !tracked.isBlocked) drop(other);
  };

  // OpenCode creates no session until the first prompt, so a placeholder row shows the terminal as ready.
  if (kind === 'terminal') activate(`${PLACEHOLDER}${process.pid}`, {}, { type: 'started', replaces: false });

  return {
    calls: openRecentCalls(),
    rootOf,
    has: (session) => sessions.has(rootOf(session)),
    setParent(child, parent) {
      if (parent && parent !== child && rootOf(parent) !== child) parents.set(child, rootOf(parent));
    },
    begin(session, prompt) {
      if (parents.has(session) || (sessions.get(session)?.isRunning && prompt === undefined)) return;
      // A session that was dropped has ended on the board, and only a start or a prompt brings it back.
      if (!sessions.has(session) && prompt === undefined) emit(session, { type: 'started', replaces: false });
      activate(
        session,
        { isRunning: true },
        prompt === undefined
          ? { type: 'woke', returned: null }
          : { type: 'prompted', prompt: excerpt(prompt) },
      );
    },
    end(session, event) {
      for (const [call, asker] of open) if (asker === session) open.delete(call);
      const { isRunning, reply } = sessions.get(session) ?? {};
      if (!isRunning) return;
      sessions.set(session, { isRunning: false, isBlocked: false });
      emit(session, event.type === 'finished' ? { ...event, lastWords: lastWordsOf(reply) } : event);
    },
    setReply(session, text) {
      const tracked = sessions.get(session);
      if (tracked?.isRunning && text) tracked.reply = text;
    },
    ask(session, ask, responder) {
      if (asked.has(ask.call)) return;
      asked.add(ask.call);
      open.set(ask.call, session);
      const hasQueue = (): boolean =>
        [...open].some(([call, asker]) => asker === session && call !== ask.call);
      const root = rootOf(session);
      activate(
        root,
        { isBlocked: true },
        { type: 'asked', actor: root === session ? null : session, ask, reminder: false },
        responder && kind !== 'script' ? sparingQueue(responder, hasQueue) : undefined,
      );
    },
    answer(session, call) {
      open.delete(call);
      const root = rootOf(session);
      const tracked = sessions.get(root);
      if (!tracked) return;
      tracked.isBlocked = false;
      emit(root, { type: 'answered', actor: root === session ? null : session, call });
    },
    note(session, changes) {
      const before = details.get(session);
      const after = {
        ...before,
        ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)),
      };
      if (parents.has(session) || JSON.stringify(after) === JSON.stringify(before)) return;
      details.set(session, after);
      if (sessions.has(session)) emit(session, { type: 'noted' });
    },
    close() {
      for (const id of [...sessions.keys()]) drop(id);
      // OpenCode can still send idle events after this, and they must not be passed on.
      isClosed = true;
    },
  };
}
