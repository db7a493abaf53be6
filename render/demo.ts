// A made-up board with a session in every state, for `claudebar demo` and for previews of the BUSY Bar.
import { type Board, inBoardOrder } from '../core/model/board.ts';
import { NO_BUSYBAR_HINTS } from '../core/model/busybar-hints.ts';
import { LOCAL } from '../core/model/origin.ts';
import type { Recap } from '../core/model/recap.ts';
import { blankRow } from '../core/model/row.ts';
import type { Session } from '../core/model/session.ts';
import { isBlocked, type Pose } from './pixel/subject.ts';

/** The fields that differ between the demo's sessions. `minutes` is how long one has been in its state. */
type DemoSession = Pick<Session, 'state' | 'project' | 'branch'> & Partial<Session> & { minutes: number };

const EMPTY_RECAP: Recap = {
  files: 0,
  added: 0,
  removed: 0,
  isPartial: false,
  checks: {},
  recovered: [],
  steps: [],
  tasks: null,
};

const DEMO_SESSIONS: DemoSession[] = [
  {
    state: 'permission',
    reason: 'approval',
    project: 'billing-api',
    branch: 'fix/refunds',
    minutes: 4,
    title: 'Fix rounding in partial refunds',
    detail: 'npm run migrate -- --env staging',
    request: {
      id: 'demo-request-1',
      kind: 'command',
      text: 'npm run migrate -- --env staging',
      description: 'Apply the refunds migration to staging',
      questions: null,
      leavesSandbox: false,
      change: null,
      truncated: false,
    },
  },
  {
    state: 'waiting',
    reason: 'question',
    agent: 'codex',
    model: 'gpt-6.2-sol',
    project: 'storefront',
    branch: 'search',
    minutes: 2,
    title: 'Add product search',
    detail: 'Should search match descriptions as well as names?',
  },
  {
    state: 'error',
    reason: 'limit',
    project: 'data-pipeline',
    branch: 'main',
    minutes: 11,
    title: 'Backfill the orders table',
    detail: "You've hit your 5-hour limit · resets 5pm",
  },
  {
    state: 'ready',
    reason: 'done',
    project: 'docs-site',
    branch: 'main',
    minutes: 7,
    title: 'Rewrite the quick start',
    message: 'Should the old tutorial redirect to it?',
    asksYou: true,
    fullMessage: {
      text: 'The quick start now fits on one screen.\n\nShould the old tutorial redirect to it?',
      truncated: false,
    },
    backgroundShell: true,
    recap: { ...EMPTY_RECAP, files: 4, added: 85, removed: 9, checks: { tests: 'passed' } },
  },
  {
    state: 'ready',
    reason: 'done',
    project: 'infra',
    branch: 'main',
    minutes: 190,
    title: 'Rotate the deploy keys',
    message: 'All three keys are replaced, and the old ones are revoked.',
  },
  {
    state: 'working',
    project: 'mobile-app',
    branch: 'offline-sync',
    minutes: 3,
    contextPercent: 82,
    recap: { ...EMPTY_RECAP, tasks: { done: 2, total: 5 } },
    prompt: 'queue edits while offline and replay them in order',
  },
];

/** The demo board is built in memory: no stored file, process or agent is involved. */
export function demoBoard(now: number): Board {
  const sessions = DEMO_SESSIONS.map(({ minutes, ...fields }, index): Session => ({
    ...blankRow(),
    key: `demo-${index + 1}`,
    agent: 'claude',
    id: `demo-${index + 1}`,
    origin: LOCAL,
    since: now - minutes * 60_000,
    cwd: `/code/${fields.project}`,
    root: `/code/${fields.project}`,
    rule: 'It is part of the demo.',
    profile: null,
    alias: null,
    model: 'claude-opus-5-6',
    contextPercent: 20,
    unseen: fields.reason === 'done' && minutes < 60,
    unseenSince: null,
    escalated: false,
    seenAt: null,
    snoozeEnd: null,
    snoozed: false,
    effort: 'high',
    glance: {
      ...NO_BUSYBAR_HINTS,
      quotas: [
        { name: '5h', left: 26 },
        { name: '7d', left: 69 },
      ],
    },
    ...fields,
  }));
  return {
    now,
    sessions: sessions.sort(inBoardOrder),
    ended: [],
    meters: [
      { account: 'Claude', windowMinutes: 300, percent: 74, resetsAt: now + 100 * 60_000, at: now },
      { account: 'Codex', windowMinutes: 10_080, percent: 31, resetsAt: now + 100 * 3_600_000, at: now },
    ],
    problems: [],
    dismissed: 0,
    installed: true,
    language: 'en',
  };
}

/** The demo board, adjusted so that the BUSY Bar shows `pose`. Other blocked sessions are left out. */
export function posedBoard(pose: Pose, now: number): Board {
  const board = demoBoard(now);
  const state = { thinking: 'working', done: 'ready', asleep: 'ready' }[pose as string] ?? pose;
  const subject = board.sessions.find((session) => session.state === state);
  if (!subject) return board;
  const glance = { ...subject.glance, isThinking: pose === 'thinking' };
  const posed = { ...subject, glance, since: now, ...(pose === 'asleep' && { reason: null, unseen: false }) };
  const others = board.sessions.filter((session) => session !== subject && !isBlocked(session));
  return { ...board, sessions: [posed, ...others].sort(inBoardOrder) };
}
