// The page's keyboard shortcuts. A row's buttons name their keys in `data-key`; the caller supplies the
// others.
import { stopsIn } from './list.ts';

const SYNONYMS: Record<string, string> = { j: 'arrowdown', k: 'arrowup' };

const MOVES: Record<string, (from: number, count: number) => number> = {
  arrowdown: (from, count) => (from + 1) % count,
  arrowup: (from, count) => (Math.max(from, 0) - 1 + count) % count,
  home: () => 0,
  end: (_, count) => count - 1,
};

/** `commandFor` returns the command for a key that does not act on a row, if there is one. */
export function keyHandler(
  list: HTMLElement,
  commandFor: (key: string) => (() => void) | undefined,
): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = SYNONYMS[event.key] ?? event.key.toLowerCase();
    const focused = list.ownerDocument.activeElement;
    const row = focused?.closest('.row');
    const move = MOVES[key];
    const buttons = [...(row?.querySelectorAll<HTMLElement>('[data-key]') ?? [])];
    const button = buttons.find(({ dataset }) => dataset.key === key);
    const command = commandFor(key);
    if (!move && !button && !command) return;
    event.preventDefault();
    if (move) {
      const stops = stopsIn(list);
      const from = stops.findIndex((stop) => stop === focused || row?.contains(stop));
      stops[move(from, stops.length)]?.focus();
    }
    if (event.repeat) return;
    button?.click();
    command?.();
  };
}
