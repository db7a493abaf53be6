// The one table of what the user can do. The menu, the live board, the page and the commands are built from
// it, and each lists the actions in this order.
import { shortDuration } from '../core/language/duration.ts';
import { wereOpen } from '../core/model/board.ts';
import { LOCAL } from '../core/model/origin.ts';
import type { Session } from '../core/model/session.ts';
import type { Action } from './action.ts';
import {
  clearError,
  dismiss,
  forget,
  markSeen,
  markUnread,
  rename,
  renameSession,
  restore,
  snooze,
  snoozeLength,
} from './triage.ts';

/** These are imported on use, so that drawing the menu does not load the code for every terminal. */
const loadGoTo = (): Promise<typeof import('./go-to.ts')> => import('./go-to.ts');
const loadResume = (): Promise<typeof import('./resume/resume.ts')> => import('./resume/resume.ts');

const DISMISS_ICON = 'M4 4l8 8M12 4l-8 8';

const hasFailed = ({ state }: Session): boolean => state === 'error';

export const ACTIONS: Action[] = [
  {
    // This action has no button, since a click on the session's row runs it.
    verb: 'focus',
    target: 'session',
    command: { help: "go to a session's tab", notifies: true },
    key: { name: '⏎', hint: 'focusHint' },
    run: async (session, context) => (await loadGoTo()).goTo(session, context),
  },
  {
    verb: 'next',
    target: 'board',
    command: { help: 'go to the session that has needed you longest, then to finished ones', notifies: true },
    key: { name: 'n', hint: 'nextHint' },
    // The item is always in the menu, since it is what registers the hotkey.
    button: { label: (say) => say('next'), only: 'menu', shortcut: 'NEXT_SHORTCUT' },
    run: async (board, context) => (await loadGoTo()).goToNext(board, context),
  },
  {
    verb: 'clear-errors',
    target: 'session',
    command: { help: 'turn failed sessions back to ready' },
    key: { name: 'e', only: 'page' },
    button: { label: (say) => say('clearErrors'), only: 'page', icon: 'M3 8.5l3.5 3.5L13 4.5' },
    appliesTo: hasFailed,
    run: (session, { system }) => clearError(session, system),
  },
  {
    verb: 'unread',
    target: 'session',
    command: { help: 'mark a ready session as not yet seen' },
    key: { name: 'u', hint: 'unreadHint' },
    button: {
      label: (say) => say('markUnread'),
      isShown: ({ unseen }) => !unseen,
      icon: 'M2.5 4h11v8h-11zM2.5 4.5L8 9l5.5-4.5',
    },
    appliesTo: ({ state }) => state === 'ready',
    refusal: ({ state }) => `Only a ready session can be unread, and this one is in the state ${state}.`,
    run: (session, { system }) => markUnread(session, system),
  },
  {
    verb: 'read',
    target: 'session',
    command: { help: 'mark a finished session as seen, without going to it' },
    key: { name: 'u' },
    button: { label: (say) => say('markRead'), icon: 'M2.5 7L8 3l5.5 4v6h-11zM2.5 7L8 10.5 13.5 7' },
    appliesTo: ({ unseen }) => unseen,
    run: (session, { system }) => markSeen(session, system),
  },
  {
    verb: 'snooze',
    target: 'session',
    command: { help: 'silence a session for a time such as 15m or 2h (default 1h), or "off"' },
    argument: { usage: '[time]', check: snoozeLength },
    key: { name: 's', hint: 'snoozeHint' },
    button: {
      label: (say, _, time) => say('snooze', shortDuration(snoozeLength(time), say)),
      isShown: ({ snoozed }) => !snoozed,
      choices: ['15m', '60m', '240m'],
      icon: 'M3 7h5l-5 6h5M10 3h3.5L10 7h3.5',
    },
    run: (session, { system }, time) => snooze(session, snoozeLength(time), system),
  },
  {
    verb: 'wake',
    target: 'session',
    command: { variantOf: 'snooze', words: ['off'] },
    key: { name: 's' },
    button: { label: (say) => say('wake'), icon: 'M3.5 11.5h9L11.5 10V7a3.5 3.5 0 0 0-7 0v3zM7 13.5h2' },
    appliesTo: ({ snoozed }) => snoozed,
    run: (session, { system }) => snooze(session, 0, system),
  },
  {
    verb: 'rename',
    target: 'session',
    command: { help: 'name the project of a session; "" resets the name, and with none it asks' },
    argument: {
      usage: '[name...]',
      input: { prompt: 'renamePrompt', current: ({ alias }) => alias, fallback: ({ project }) => project },
    },
    key: { name: 'r', hint: 'renameHint' },
    button: { label: (say) => say('rename'), icon: 'M3 13l.7-3L11 2.7 13.3 5 6 12.3z' },
    run: (session, { system }, name = '') => rename(session, name, system),
  },
  {
    verb: 'rename-session',
    target: 'session',
    command: {
      variantOf: 'rename',
      words: ['--session'],
      help: 'name this one session, and not its project',
    },
    argument: {
      usage: '[name...]',
      input: { prompt: 'renameSessionPrompt', current: ({ name }) => name, fallback: () => '' },
    },
    key: { name: 'R', hint: 'renameSessionHint' },
    button: { label: (say) => say('renameSession'), icon: 'M2.5 2.5H8l5.5 5.5L8 13.5 2.5 8zM5.5 5.5h.01' },
    run: (session, { system }, name = '') => renameSession(session, name, system),
  },
  {
    verb: 'dismiss',
    target: 'session',
    command: { help: 'hide a session until its state next changes' },
    key: { name: 'd', hint: 'dismissHint' },
    button: { label: (say) => say('dismiss'), isAlternate: true, icon: DISMISS_ICON },
    run: (session, { system }) => dismiss(session, system),
  },
  {
    verb: 'dismiss-all',
    target: 'board',
    command: { variantOf: 'dismiss', words: ['--all'] },
    button: { label: (say) => say('clearAll'), isShown: ({ sessions }) => sessions.length > 0, only: 'menu' },
    run: ({ sessions }, { system }) => sessions.forEach((session) => dismiss(session, system)),
  },
  {
    verb: 'restore',
    target: 'board',
    command: { help: 'show dismissed sessions again' },
    key: { name: 'z', hint: 'restoreHint' },
    button: {
      label: (say, { dismissed }) => say('restore', dismissed),
      isShown: ({ dismissed }) => dismissed > 0,
    },
    run: (_, { loaded, system }) => restore(loaded.all, system),
  },
  {
    verb: 'clear-all-errors',
    target: 'board',
    command: { variantOf: 'clear-errors', words: [] },
    key: { name: 'e', hint: 'clearErrorsHint', only: 'terminal' },
    button: {
      label: (say) => say('clearErrors'),
      isShown: ({ sessions }) => sessions.some(hasFailed),
      only: 'menu',
      section: 'manage',
    },
    run: ({ sessions }, { system }) =>
      sessions.filter(hasFailed).forEach((session) => clearError(session, system)),
  },
  {
    verb: 'start-another',
    target: 'session',
    command: null,
    key: { name: '+', hint: 'newHint', only: 'terminal' },
    appliesTo: ({ origin }) => origin === LOCAL,
    run: async (session, context) => (await loadGoTo()).startAnother(session, context),
  },
  {
    // Like `focus`, this is what a click on the row runs.
    verb: 'resume',
    target: 'session',
    isForEnded: true,
    command: { isCustom: true },
    key: { name: '⏎' },
    run: async (session, { system }) => (await loadResume()).resumeAsAction([session], system),
  },
  {
    verb: 'forget',
    target: 'session',
    isForEnded: true,
    command: { variantOf: 'resume', words: ['--forget'] },
    key: { name: 'd' },
    button: { label: (say) => say('forget'), isAlternate: true, icon: DISMISS_ICON },
    run: (session, { system }) => forget([session], system),
  },
  {
    verb: 'resume-all',
    target: 'board',
    command: { variantOf: 'resume', words: ['--all'] },
    button: {
      label: (say, board) => say('resumeAll', wereOpen(board).length),
      isShown: (board) => wereOpen(board).length > 1,
      section: 'wereOpen',
    },
    run: async (board, { system }) => (await loadResume()).resumeAsAction(wereOpen(board), system),
  },
  {
    verb: 'forget-all',
    target: 'board',
    command: { variantOf: 'resume', words: ['--all', '--forget'] },
    button: {
      label: (say) => say('forgetAll'),
      isShown: (board) => wereOpen(board).length > 1,
      section: 'wereOpen',
    },
    run: (board, { system }) => forget(wereOpen(board), system),
  },
];
