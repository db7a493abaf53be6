import { isOnMac } from './apps.ts';
import type { ProcessLocation } from './locate.ts';
import type { Steps } from './steps.ts';
import type { FocusContext, TerminalApp } from './terminal.ts';
import { appleTerminal } from './terminals/apple-terminal.ts';
import { cmux } from './terminals/cmux.ts';
import { ghostty } from './terminals/ghostty.ts';
import { iterm } from './terminals/iterm.ts';
import { jetbrains } from './terminals/jetbrains.ts';
import { kitty } from './terminals/kitty.ts';
import { tabbed, tabless } from './terminals/plain.ts';
import { tilix } from './terminals/tilix.ts';
import { tmux } from './terminals/tmux.ts';
import { vscode } from './terminals/vscode.ts';
import { warp } from './terminals/warp.ts';
import { wezterm } from './terminals/wezterm.ts';
import { zed } from './terminals/zed.ts';
import { zellij } from './terminals/zellij.ts';
import { hasWindow } from './windows.ts';

/** An app inherits the variables of the terminal that started it, so those most often started that way come first. */
export const TERMINALS: TerminalApp[] = [
  vscode,
  zed,
  tmux,
  zellij,
  jetbrains,
  kitty,
  cmux,
  appleTerminal,
  iterm,
  ghostty,
  warp,
  wezterm,
  tilix,
  tabless,
  tabbed,
];

/** The innermost terminal: by the processes above the session or, if they do not tell, by its variables. */
export function terminalOf({
  ancestors,
  env,
}: Pick<ProcessLocation, 'ancestors' | 'env'>): TerminalApp | undefined {
  const above = ancestors.flatMap(({ command }) => TERMINALS.filter(({ process }) => process.test(command)));
  return above[0] ?? TERMINALS.find(({ matchesEnv }) => matchesEnv(env));
}

/** The same, unless the session is in an app that we do not know, which inherited that terminal's variables. */
export function* terminalAt(
  location: ProcessLocation,
  context: FocusContext,
): Steps<TerminalApp | undefined> {
  const terminal = terminalOf(location);
  if (!terminal || terminal.hasForks) return terminal;
  const own = location.ancestors.findIndex(({ command }) => terminal.process.test(command));
  const nearer = location.ancestors
    .slice(0, own < 0 ? undefined : own)
    .filter(({ command }) => !command.endsWith('sh'));
  if (nearer.length === 0) return terminal;
  const isInOtherApp = isOnMac(location, context)
    ? own < 0 && nearer.some(({ command }) => /\/Applications\/[^/]+\.app\/Contents\/MacOS\//.test(command))
    : yield* hasWindow({ ...location, ancestors: nearer });
  return isInOtherApp ? undefined : terminal;
}
