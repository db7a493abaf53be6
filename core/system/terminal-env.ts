import type { Env } from './paths.ts';

/**
 * The variables that identify a session's terminal. Nothing else of an agent's environment is stored, since
 * it also holds the API key.
 */
const TERMINAL_VARIABLES = [
  'TERM',
  'TERM_PROGRAM',
  'TERMINAL_EMULATOR',
  '__CFBundleIdentifier',
  'TTY',
  'ITERM_SESSION_ID',
  'CMUX_WORKSPACE_ID',
  'CMUX_SURFACE_ID',
  'WARP_FOCUS_URL',
  'TILIX_ID',
  'CURSOR_TRACE_ID',
  'KITTY_WINDOW_ID',
  'KITTY_LISTEN_ON',
  'WEZTERM_PANE',
  'WEZTERM_UNIX_SOCKET',
  'TMUX',
  'TMUX_PANE',
  'ZELLIJ_SESSION_NAME',
  'ZELLIJ_PANE_ID',
  'DISPLAY',
  'WINDOWID',
  'SWAYSOCK',
  'HYPRLAND_INSTANCE_SIGNATURE',
];
const LONGEST_VALUE = 300;

export function terminalVariables(env: Env): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const name of TERMINAL_VARIABLES) {
    const value = env[name];
    if (value && value.length <= LONGEST_VALUE) kept[name] = value;
  }
  return kept;
}
