// Linux terminals that can be reached only through their windows.
import type { Place } from '../locate.ts';
import type { Plan } from '../steps.ts';
import type { Result, Scene, Terminal } from '../terminal.ts';
import { isWindowInFront, raiseWindow } from '../windows.ts';

export function* tabbedWindow(place: Place, { session }: Scene, name: string): Plan<Result> {
  const result = yield* raiseWindow(place, session.title);
  if (!result.shown || result.warning) return result;
  return {
    shown: true,
    isLimitation: true,
    warning: `${name} cannot be told which tab to show. Run sessions in tmux to land on the exact pane.`,
  };
}

export const tabless: Terminal = {
  name: 'a terminal without tabs',
  process: /^(u?xterm|u?rxvt|st|alacritty|foot)$/,
  claims: () => false,
  focus: (place, { session }) => raiseWindow(place, session.title),
  isInFront: isWindowInFront,
};

export const tabbed: Terminal = {
  name: 'a terminal with tabs',
  process: /^(gnome-terminal|konsole|xfce4-terminal|kgx|ptyxis|terminator)/,
  claims: () => false,
  focus: (place, scene) => tabbedWindow(place, scene, 'This terminal'),
};
