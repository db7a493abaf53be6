// The line format that SwiftBar and xbar both inherit from BitBar. Where they differ, a dialect decides.
import { type Menu, type MenuEntry, type MenuItem, SEPARATOR } from './menu.ts';

export interface Dialect {
  /** Protects text whose pipes are already gone. */
  escape: (text: string) => string;
  /** Turns off every way in which the host would interpret text. */
  literal: string;
  alternatesInSubmenus: boolean;
  barParams: (menu: Menu) => string[];
  itemParams: (item: MenuItem) => string[];
}

// No `color`: SwiftBar 2.1 makes every coloured row a stop for ↑ and ↓. Hosts grey these rows anyway.
const STYLES: Record<NonNullable<MenuItem['style']>, string> = {
  heading: 'size=12',
  note: 'size=12 trim=false',
};

export function renderBitBar(menu: Menu, launcher: string, dialect: Dialect): string {
  const program = programWords(launcher);
  const line = (text: string, params: string[]): string =>
    // The first pipe ends the text and cannot be escaped.
    `${dialect.escape(text.replaceAll('|', '¦'))} | ${[...params, dialect.literal].join(' ')}`;
  const itemLine = (item: MenuItem, ...more: string[]): string =>
    line(item.text, [
      ...(item.style ? [STYLES[item.style]] : []),
      ...(item.command ? clickParams([...program, ...item.command]) : []),
      ...dialect.itemParams(item),
      ...more,
    ]);

  const lines = (entries: MenuEntry[], prefix: string): string[] =>
    entries.flatMap((entry) => {
      if (entry === SEPARATOR) return [`${prefix}---`];
      const alternate = (prefix === '' || dialect.alternatesInSubmenus) && entry.alternate;
      return [
        prefix + itemLine(entry),
        ...(alternate ? [prefix + itemLine(alternate, 'alternate=true')] : []),
        ...lines(entry.children ?? [], `${prefix}--`),
      ];
    });
  return [line(menu.bar, dialect.barParams(menu)), '---', ...lines(menu.entries, ''), ''].join('\n');
}

function clickParams([program, ...args]: string[]): string[] {
  return [
    `bash=${program}`,
    ...args.map((arg, index) => `param${index + 1}=${arg}`),
    'terminal=false refresh=true',
  ];
}

/** Values have no escapes in either host, so a path is quoted with the quote that it lacks. */
function programWords(launcher: string): string[] {
  if (/^[\w./-]+$/.test(launcher)) return [launcher];
  const quote = ['"', "'"].find((candidate) => !launcher.includes(candidate));
  if (quote && !/[|\\\p{Cc}\u2028\u2029]/u.test(launcher)) return [quote + launcher + quote];
  // Any other path travels as octal escapes, which a fixed script decodes.
  const octal = [...new TextEncoder().encode(launcher)].map(
    (byte) => `\\0${byte.toString(8).padStart(3, '0')}`,
  );
  return ['/bin/sh', '-c', `'exec "$(printf %b "$0")" "$@"'`, octal.join('')];
}
