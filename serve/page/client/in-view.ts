// Keeps the selected row in the window and clear of the header, which stays at the top as the page scrolls.
import { selectedIn } from './selection.ts';

const MARGIN_PX = 4;
/** The first row of a group is shown with its heading. */
const HEADING_PX = 30;

export interface InView {
  reveal: () => void;
  /** Runs `draw`, and follows the selected row if it was in view and that has pushed it along. */
  follow: (draw: () => void) => void;
}

export function keepInView(list: HTMLElement, header: HTMLElement): InView {
  /** Where the selected row is, and the part of the window that is free for it. */
  function measure(): { row: DOMRect; top: number; bottom: number } | undefined {
    const row = selectedIn(list)?.getBoundingClientRect();
    const bottom = list.ownerDocument.documentElement.clientHeight;
    return row && { row, top: header.getBoundingClientRect().bottom, bottom };
  }

  function reveal(): void {
    const measured = measure();
    if (!measured) return;
    const { row, top, bottom } = measured;
    const view = list.ownerDocument.defaultView;
    const marginAbove = selectedIn(list)?.matches('.row:first-child') ? HEADING_PX : MARGIN_PX;
    const toStart = row.top - top;
    const toEnd = row.bottom - bottom;
    if (toStart < 0) view?.scrollBy(0, toStart - marginAbove);
    // A row that is taller than the window shows its start.
    else if (toEnd > 0) view?.scrollBy(0, Math.min(toEnd + MARGIN_PX, Math.floor(toStart)));
  }

  return {
    reveal,
    follow(draw) {
      const before = measure();
      draw();
      const wasInView = before && before.row.bottom > before.top && before.row.top < before.bottom;
      if (wasInView && measure()?.row.bottom !== before.row.bottom) reveal();
    },
  };
}
