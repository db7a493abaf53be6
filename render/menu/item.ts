// The menu as a tree that no host's syntax has touched yet.

export interface MenuItem {
  /** One line that begins with a character of ours, never with the user's. */
  text: string;
  /** Rows that have a style are for reading: ↑ and ↓ pass over them. */
  style?: 'heading' | 'note';
  tooltip?: string;
  /** A PNG in base64. */
  image?: string;
  /** Arguments for the launcher: fixed words and keys, never text. */
  command?: string[];
  /** Must need no quoting. */
  href?: string;
  /** A global hotkey, where the host has them. */
  shortcut?: string;
  /** Takes this item's place while ⌥ is held. */
  alternate?: MenuItem;
  children?: MenuEntry[];
}

export const SEPARATOR = 'separator';
export type MenuEntry = MenuItem | typeof SEPARATOR;

export interface Menu {
  bar: MenuItem;
  entries: MenuEntry[];
}

export const INDENT = '      ';

export function separated(sections: MenuEntry[][]): MenuEntry[] {
  return sections
    .flatMap((section): MenuEntry[] => (section.length > 0 ? [SEPARATOR, ...section] : []))
    .slice(1);
}
