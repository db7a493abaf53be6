// The symbol for each state, in each theme that BAR_THEME can name.
import type { Config } from '../core/config/settings.ts';
import type { State } from '../core/model/states.ts';

export type Theme = Record<State, string>;

export const THEMES: Record<Config['BAR_THEME'], Theme> = {
  default: { permission: '🔴', waiting: '🟠', error: '⛔', ready: '🟢', working: '🔵' },
  cow: { permission: '🐮', waiting: '🐽', error: '💩', ready: '🥛', working: '🐄' },
  shapes: { permission: '✋', waiting: '❓', error: '❌', ready: '✅', working: '⏳' },
};
