import type { Reason, Session, State } from '../core/session.ts';

const STATE_WORDS: Record<State | Reason, string> = {
  permission: 'needs approval',
  waiting: 'needs an answer',
  error: 'failed',
  ready: 'ready',
  working: 'working',
  approval: 'needs approval',
  question: 'has a question',
  plan: 'has a plan to review',
  form: 'has a form to fill in',
  limit: 'hit a limit',
  login: 'needs a login',
  billing: 'billing problem',
  server: 'server error',
  failure: 'API error',
  done: 'done',
};

const HIDDEN_WORDS: Record<NonNullable<Session['hidden']>, string> = {
  unattended: 'unattended',
  unused: 'not used yet',
  dismissed: 'dismissed',
};

export const WORDS = {
  states: STATE_WORDS,
  hidden: HIDDEN_WORDS,
  needsYou: 'Needs you',
  ready: 'Ready',
  working: 'Working',
  longReady: (count: number, age: string): string => `${count} ready for over ${age}`,
  background: 'background',
  backgroundShell: 'shell running',
  defaultProfile: 'default',
  dismiss: (place: string): string => `Dismiss ${place}`,
  clearAll: 'Clear all',
  noSessions: 'No sessions',
  startOne: 'Run claude in a terminal and it appears here',
  installFirst: 'Hooks are not installed yet: run claudebar install (from a clone, npm start -- install)',
};
