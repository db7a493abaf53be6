import { shellQuote } from '../../core/base/shell-quote.ts';
import { type Dialect, renderBitBar } from './bitbar.ts';
import { INDENT, type Menu, type MenuEntry, type MenuItem, type MenuTarget, SEPARATOR } from './item.ts';

const ARGOS: Dialect = {
  escape: (text) => text,
  literal: 'useMarkup=false unescape=false emojize=false ansi=false',
  alternatesInSubmenus: true,
  // The path is quoted for Argos, which splits parameters like a shell, and again for the shell it starts.
  program: (launcher) => [shellQuote(shellQuote(launcher))],
  styles: { heading: 'size=9', note: 'size=9 trim=false', code: 'size=9 font=monospace trim=false' },
  itemParams: () => '',
};

/** GNOME's submenus cannot nest, so an inner one becomes a heading with its items below. */
function flattenSubmenus(entry: MenuEntry): MenuEntry {
  if (entry === SEPARATOR || !entry.children) return entry;
  const children = entry.children.flatMap((child): MenuEntry[] => {
    if (child === SEPARATOR || !child.children) return [child];
    const items = child.children.filter((item) => item !== SEPARATOR);
    return [
      { text: child.text, style: 'heading' },
      ...items.map((item): MenuItem => {
        // A tick, or the room for one, already sets an item in.
        const indent = item.isTicked === undefined ? INDENT : '';
        return { ...item, text: indent + item.text, style: 'note' };
      }),
    ];
  });
  return { ...entry, children };
}

export function renderArgos(menu: Menu, target: MenuTarget): string {
  return renderBitBar({ ...menu, entries: menu.entries.map(flattenSubmenus) }, target, ARGOS);
}
