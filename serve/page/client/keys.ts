// The terminal board's keys, and three for the window.
import type { Verb } from '../../../render/page/view.ts';
import { stopsIn } from './list.ts';

const ROW_KEYS: Record<string, Verb[]> = {
  u: ['unread'],
  s: ['snooze', 'wake'],
  r: ['rename'],
  d: ['dismiss'],
  e: ['clear-errors'],
};

const SYNONYMS: Record<string, string> = { j: 'arrowdown', k: 'arrowup' };

const MOVES: Record<string, (from: number, count: number) => number> = {
  arrowdown: (from, count) => (from + 1) % count,
  arrowup: (from, count) => (Math.max(from, 0) - 1 + count) % count,
  home: () => 0,
  end: (_, count) => count - 1,
};

export function keyHandler(
  list: HTMLElement,
  boardKeys: Record<string, () => void>,
): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = SYNONYMS[event.key] ?? event.key.toLowerCase();
    const focused = list.ownerDocument.activeElement;
    const row = focused?.closest('.row');
    const move = MOVES[key];
    const verbs = ROW_KEYS[key];
    const command = boardKeys[key];
    if (!move && !verbs && !command) return;
    event.preventDefault();
    if (move) {
      const stops = stopsIn(list);
      const from = stops.findIndex((stop) => stop === focused || row?.contains(stop));
      stops[move(from, stops.length)]?.focus();
    }
    if (event.repeat) return;
    for (const verb of verbs ?? []) row?.querySelector<HTMLElement>(`[data-verb="${verb}"]`)?.click();
    command?.();
  };
}
