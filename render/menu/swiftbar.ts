import { type Dialect, MAC_STYLES, quotedProgram, renderBitBar } from './bitbar.ts';
import type { Menu } from './item.ts';

const SWIFTBAR: Dialect = {
  escape: (text) => text.replaceAll('\\', '\\\\'),
  literal: 'symbolize=false emojize=false',
  alternatesInSubmenus: true,
  program: quotedProgram,
  styles: MAC_STYLES,
  itemParams: ({ shortcut, tooltip }) =>
    (shortcut ? ` shortcut=${shortcut}` : '') + (tooltip ? ` tooltip="${tooltipText(tooltip)}"` : ''),
};

/** A value cannot escape a quote, and a backslash would swallow the closing one, so look-alikes are used. */
function tooltipText(text: string): string {
  return text.replaceAll('"', '＂').replaceAll('\\', '⧵').replaceAll('|', '¦');
}

export function renderSwiftBar(menu: Menu, launcher: string): string {
  return renderBitBar(menu, launcher, SWIFTBAR);
}
