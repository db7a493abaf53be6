import { type Dialect, renderBitBar } from './bitbar.ts';
import type { Menu } from './menu.ts';

const SWIFTBAR: Dialect = {
  escape: (text) => text.replaceAll('\\', '\\\\'),
  literal: 'symbolize=false emojize=false',
  alternatesInSubmenus: true,
  barParams: ({ shortcut }) => (shortcut ? [`shortcut=${shortcut}`] : []),
  itemParams: ({ tooltip }) => (tooltip ? [`tooltip="${tooltipText(tooltip)}"`] : []),
};

/** A value cannot escape its quote, and a backslash would swallow it, so both give way to look-alikes. */
function tooltipText(text: string): string {
  return text.replaceAll('"', '＂').replaceAll('\\', '⧵').replaceAll('|', '¦');
}

export function renderSwiftBar(menu: Menu, launcher: string): string {
  return renderBitBar(menu, launcher, SWIFTBAR);
}
