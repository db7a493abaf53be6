// Cuts texts to the room that the layout gives them. CSS can cut only the end of a text.

/** A tall glyph can stick out of its line by this much, which is less than one line more. */
const TALL_GLYPH_PX = 8;

export interface FittedText {
  /** The element that the text must not overflow. */
  root: HTMLElement;
  /** The width of the whole text, in columns. */
  columns: number;
  /** Draws the text, cut to a width in columns. */
  show: (columns: number) => void;
}

function overflows({ scrollWidth, clientWidth, scrollHeight, clientHeight }: HTMLElement): boolean {
  return scrollWidth > clientWidth || scrollHeight > clientHeight + TALL_GLYPH_PX;
}

/**
 * Shows each text whole if it fits, and otherwise finds the longest cut that does by binary search. The texts
 * take each step together, so that the browser lays the page out once a step and not once a text.
 */
export function fitTexts(texts: FittedText[]): void {
  for (const { show, columns } of texts) show(columns);
  const searches = texts
    .filter(({ root }) => overflows(root))
    .map((text) => ({ text, fitting: 0, tooWide: text.columns }));
  while (searches.some(({ fitting, tooWide }) => tooWide - fitting > 1)) {
    const steps = searches.map((search) => ({
      search,
      columns: Math.floor((search.fitting + search.tooWide) / 2),
    }));
    for (const { search, columns } of steps) search.text.show(columns);
    for (const { search, columns } of steps) {
      if (overflows(search.text.root)) search.tooWide = columns;
      else search.fitting = columns;
    }
  }
  for (const { text, fitting } of searches) text.show(fitting);
}
