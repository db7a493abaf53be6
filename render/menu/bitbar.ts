// The line format that SwiftBar, xbar and Argos inherit from BitBar. Where they differ, a dialect decides.
import { type Menu, type MenuEntry, type MenuItem, SEPARATOR } from './item.ts';

export interface Dialect {
  /** Protects text whose pipes are already gone. */
  escape: (text: string) => string;
  /** Turns off every way in which the host would interpret text. */
  literal: string;
  alternatesInSubmenus: boolean;
  /** The values for `bash` and the first `param`s that run the launcher. */
  program: (launcher: string) => string[];
  styles: Record<NonNullable<MenuItem['style']>, string>;
  /** Each with a space before it. */
  itemParams: (item: MenuItem) => string;
}

// No `color`: SwiftBar 2.1 makes every coloured row a stop for ↑ and ↓. Hosts grey these rows anyway.
export const MAC_STYLES: Dialect['styles'] = { heading: 'size=12', note: 'size=12 trim=false' };

export function renderBitBar(menu: Menu, launcher: string, dialect: Dialect): string {
  const program = dialect.program(launcher);
  const itemLine = (item: MenuItem, more = ''): string => {
    // The first pipe ends the text and cannot be escaped.
    const text = dialect.escape(item.text.replaceAll('|', '¦'));
    const style = item.style ? ` ${dialect.styles[item.style]}` : '';
    const click = item.command ? clickParams([...program, ...item.command]) : '';
    const link = item.href ? ` href=${item.href}` : '';
    const image = item.image ? ` image=${item.image}` : '';
    return `${text} |${style}${click}${link}${image}${dialect.itemParams(item)}${more} ${dialect.literal}`;
  };

  const lines = (entries: MenuEntry[], prefix: string): string[] =>
    entries.flatMap((entry) => {
      if (entry === SEPARATOR) return [`${prefix}---`];
      const alternate = (prefix === '' || dialect.alternatesInSubmenus) && entry.alternate;
      return [
        prefix + itemLine(entry),
        ...(alternate ? [prefix + itemLine(alternate, ' alternate=true')] : []),
        ...lines(entry.children ?? [], `${prefix}--`),
      ];
    });
  return [itemLine(menu.bar), '---', ...lines(menu.entries, ''), ''].join('\n');
}

function clickParams(words: string[]): string {
  const params = words.map((word, index) => (index === 0 ? ` bash=${word}` : ` param${index}=${word}`));
  return `${params.join('')} terminal=false refresh=true`;
}

/** SwiftBar and xbar have no escapes in values, so a path is quoted with the quote that it lacks. */
export function quotedProgram(launcher: string): string[] {
  if (/^[\w./-]+$/.test(launcher)) return [launcher];
  const quote = ['"', "'"].find((candidate) => !launcher.includes(candidate));
  if (quote && !/[|\\\p{Cc}\u2028\u2029]/u.test(launcher)) return [quote + launcher + quote];
  // Any other path travels as octal escapes, which a fixed script decodes.
  const octal = [...new TextEncoder().encode(launcher)].map(
    (byte) => `\\0${byte.toString(8).padStart(3, '0')}`,
  );
  return ['/bin/sh', '-c', `'exec "$(printf %b "$0")" "$@"'`, octal.join('')];
}
