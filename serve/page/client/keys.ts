// The page's keyboard shortcuts. A row's buttons name their keys in `data-key`; the caller supplies the
// others.
import type { KeyList } from './key-list.ts';
import type { Move, Selection } from './selection.ts';

const MOVES: Record<string, Move> = {
  arrowdown: 'down',
  j: 'down',
  arrowup: 'up',
  k: 'up',
  home: 'first',
  end: 'last',
};

export function hasModifier({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey;
}

/** The button of the selected row that a key presses. */
function buttonFor({ key, shiftKey }: KeyboardEvent, focused: Element | null): HTMLElement | undefined {
  // Space presses any other button that has the focus, as it does on every page.
  if (key === ' ' && !focused?.matches('.main')) return undefined;
  const buttons = [...(focused?.closest('.row')?.querySelectorAll<HTMLElement>('[data-key]') ?? [])];
  const named = (name: string): HTMLElement | undefined =>
    buttons.find(({ dataset }) => dataset.key === name);
  // Shift alone chooses between r and R, so that Caps Lock does not swap them.
  return (shiftKey ? named(key.toUpperCase()) : undefined) ?? named(key.toLowerCase());
}

/** `commandFor` returns the command for a key that does not act on a row, if there is one. */
export function keyHandler(
  list: HTMLElement,
  selection: Selection,
  commandFor: (key: string) => (() => void) | undefined,
): (event: KeyboardEvent) => void {
  return (event) => {
    if (hasModifier(event)) return;
    if (selection.drops(event)) return event.preventDefault();
    const key = event.key.toLowerCase();
    const move = MOVES[key];
    const button = buttonFor(event, list.ownerDocument.activeElement);
    const command = commandFor(key);
    if (!move && !button && !command) return;
    event.preventDefault();
    if (move) selection.move(move);
    if (event.repeat) return;
    button?.click();
    command?.();
  };
}

/** The keys while a panel is open. None acts on the rows behind it, and the key that opened it closes it. */
export function onPanelKey(event: KeyboardEvent, details: HTMLDialogElement, keyList: KeyList): void {
  const { key, repeat, target } = event;
  if ((target as Element).matches('input')) return;
  if (!keyList.root.open) pressButtonIn(details, event);
  const isDetailsKey = key === ' ' && !keyList.root.open && !(target as Element).matches('button');
  if (hasModifier(event) || (key !== '?' && !isDetailsKey)) return;
  event.preventDefault();
  if (repeat) return;
  if (isDetailsKey) details.close();
  else if (keyList.root.open) keyList.root.close();
  else keyList.open();
}

const KEY_SIGNS: Record<string, string> = { Enter: '⏎', ArrowRight: '→' };

/** A key that is held down presses nothing, not even the button that has the focus. */
function pressButtonIn(panel: HTMLElement, event: KeyboardEvent): void {
  const { key, repeat, target } = event;
  const pressesFocused = (key === 'Enter' || key === ' ') && (target as Element).matches('button');
  if (pressesFocused && repeat) event.preventDefault();
  if (pressesFocused || hasModifier(event)) return;
  const buttons = [...panel.querySelectorAll<HTMLElement>('[data-key]:enabled:not([hidden])')];
  const button = buttons.find(({ dataset }) => dataset.key === (KEY_SIGNS[key] ?? key.toLowerCase()));
  if (!button) return;
  event.preventDefault();
  if (!repeat) button.click();
}
