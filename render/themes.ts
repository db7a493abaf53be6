import type { State } from '../core/session.ts';
import type { Config } from '../core/settings.ts';

export type Theme = Record<State, string>;

export const THEMES: Record<Config['BAR_THEME'], Theme> = {
  default: { permission: '🔴', waiting: '🟠', error: '⛔', ready: '🟢', working: '🔵' },
  cow: { permission: '🐮', waiting: '🐽', error: '💩', ready: '🥛', working: '🐄' },
  shapes: { permission: '✋', waiting: '❓', error: '❌', ready: '✅', working: '⏳' },
};
