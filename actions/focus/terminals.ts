// The list of supported terminals, and how to tell which one a process runs in.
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

/**
 * The first match by variables wins. An app inherits the variables of the terminal that started it, so the
 * apps that are most often started from another terminal come first.
 */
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

/** The innermost terminal of a process, judged by its ancestors or, if none matches, by its variables. */
export function terminalOf({
  ancestors,
  env,
}: Pick<ProcessLocation, 'ancestors' | 'env'>): TerminalApp | undefined {
  const byAncestor = ancestors.flatMap(({ command }) =>
    TERMINALS.filter(({ process }) => process.test(command)),
  );
  return byAncestor[0] ?? TERMINALS.find(({ matchesEnv }) => matchesEnv(env));
}

/** Like `terminalOf`, but undefined for an unknown app that only inherited a known terminal's variables. */
export function* detectTerminal(
  location: ProcessLocation,
  context: FocusContext,
): Steps<TerminalApp | undefined> {
  const terminal = terminalOf(location);
  if (!terminal || terminal.hasForks) return terminal;
  const terminalIndex = location.ancestors.findIndex(({ command }) => terminal.process.test(command));
  const nearer = location.ancestors
    .slice(0, terminalIndex < 0 ? undefined : terminalIndex)
    .filter(({ command }) => !command.endsWith('sh'));
  if (nearer.length === 0) return terminal;
  const isInOtherApp = isOnMac(location, context)
    ? terminalIndex < 0 &&
      nearer.some(({ command }) => /\/Applications\/[^/]+\.app\/Contents\/MacOS\//.test(command))
    : yield* hasWindow({ ...location, ancestors: nearer });
  return isInOtherApp ? undefined : terminal;
}
