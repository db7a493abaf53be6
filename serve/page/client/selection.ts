// The selected row is the one with the keyboard's focus. When it goes, nothing is selected, and text that was
// meant for it is dropped instead of being run as keys.

/** The keys that end the dropping of text. They could not be part of a name. */
const ENDS_TEXT = ['Enter', 'Escape', 'ArrowUp', 'ArrowDown', 'Tab'];

const ROW_STOPS = 'section .main, details[open] .main';

export type Move = 'down' | 'up' | 'first' | 'last';

export interface Selection {
  /** Runs `draw`, and gives the focus back to the selected row if that has moved. */
  keepThrough: (draw: () => void) => void;
  move: (move: Move) => void;
  /** Whether the key is part of a text whose row has gone. */
  drops: (event: KeyboardEvent) => boolean;
}

/** Whether the row is still on show: it has not left the board or been folded away. */
export function isSelectable(row: HTMLElement): boolean {
  return row.isConnected && !row.inert && row.querySelector(ROW_STOPS) !== null;
}

/** The selected row or heading. */
export function selectedIn(list: HTMLElement): HTMLElement | null {
  const { activeElement } = list.ownerDocument;
  return list.contains(activeElement) ? (activeElement?.closest<HTMLElement>('.row, summary') ?? null) : null;
}

/** The elements that the ↑ and ↓ keys move the focus between. */
function stopsIn(list: HTMLElement): HTMLElement[] {
  return [...list.querySelectorAll<HTMLElement>(`${ROW_STOPS}, summary`)].filter(
    (stop) => !stop.closest('[inert]'),
  );
}

/** `onDropping` is called with the row that went when the dropping of text begins, and with none when it ends. */
export function trackSelection(list: HTMLElement, onDropping: (row: HTMLElement | null) => void): Selection {
  /** The row that was selected until it went, its index, and the keys that would have opened its field. */
  let gone: { row: HTMLElement | null; position: number; textKeys: (string | undefined)[] } | undefined;
  let isDropping = false;

  function focusedPart(): HTMLElement | null {
    const { activeElement } = list.ownerDocument;
    return list.contains(activeElement) ? (activeElement as HTMLElement) : null;
  }
  const stopOf = (part: HTMLElement | null): HTMLElement | null =>
    part?.closest('.row')?.querySelector<HTMLElement>('.main') ?? part;

  function setDropping(to: boolean): void {
    if (isDropping !== to) onDropping(to ? (gone?.row ?? null) : null);
    isDropping = to;
  }

  list.addEventListener('focusin', () => {
    gone = undefined;
    setDropping(false);
  });

  return {
    keepThrough(draw) {
      const focused = focusedPart();
      const stop = stopOf(focused);
      const position = stop ? stopsIn(list).indexOf(stop) : -1;
      draw();
      if (!focused || !stop) return;
      if (stopsIn(list).includes(stop)) {
        (focused.isConnected ? focused : stop).focus({ preventScroll: true });
        return;
      }
      focused.blur();
      const row = stop.closest<HTMLElement>('.row');
      const askers = [...(row?.querySelectorAll<HTMLElement>('[data-asks]') ?? [])];
      gone = { row, position, textKeys: askers.map(({ dataset }) => dataset.key?.toLowerCase()) };
      if (focused.matches('input')) setDropping(true);
    },
    move(move) {
      const stops = stopsIn(list);
      const from = stops.findIndex((stop) => stop === stopOf(focusedPart()));
      const gap = gone?.position ?? 0;
      const below = from >= 0 ? (from + 1) % stops.length : Math.min(gap, stops.length - 1);
      const above = (from >= 0 ? from : Math.min(gap, stops.length)) - 1;
      stops.at({ down: below, up: above, first: 0, last: -1 }[move])?.focus({ preventScroll: true });
    },
    drops({ key }) {
      // The row can also go just before the key that would have opened its field.
      if (gone?.textKeys.includes(key.toLowerCase())) setDropping(true);
      if (ENDS_TEXT.includes(key)) setDropping(false);
      return isDropping;
    },
  };
}
