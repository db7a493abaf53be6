// A picture is a list of shapes, so that it can become either pixels or, for old firmware, the BUSY Bar's own
// drawing elements.
import { type Font, glyphOf } from './fonts.ts';
import { cutToWidth, pixelWidth } from './lettering.ts';

/** 0xRRGGBB. */
export type Colour = number;

export interface Box {
  kind: 'box';
  x: number;
  y: number;
  width: number;
  height: number;
  colour: Colour;
}

export interface Label {
  kind: 'label';
  x: number;
  y: number;
  /** The width available, in pixels. Longer text is cut. */
  width: number;
  text: string;
  font: Font;
  colour: Colour;
  align: 'left' | 'right';
}

export type Shape = Box | Label;

export interface Size {
  width: number;
  height: number;
}

export interface Bitmap extends Size {
  /** The pixels, row by row. Null is transparent. */
  pixels: (Colour | null)[];
}

export const FRONT: Size = { width: 72, height: 16 };
/** The usable size of the back display, without the columns of the device's own status strip. */
export const BACK: Size = { width: 148, height: 80 };

export function box(x: number, y: number, width: number, height: number, colour: Colour): Box {
  return { kind: 'box', x, y, width, height, colour };
}

export function label(
  text: string,
  x: number,
  y: number,
  width: number,
  colour: Colour,
  overrides: Partial<Label> = {},
): Label {
  return { kind: 'label', text, x, y, width, colour, font: 'small', align: 'left', ...overrides };
}

/** Turns pixel art into boxes. `rows` is written like a glyph in fonts.ts. */
export function sprite(rows: string, x: number, y: number, colour: Colour): Box[] {
  return rows
    .split(' ')
    .flatMap((row, down) =>
      [...row.matchAll(/#+/g)].map(({ index, 0: run }) => box(x + index, y + down, run.length, 1, colour)),
    );
}

function boxesOf({ text, font, width, align, x, y, colour }: Label): Box[] {
  const shown = cutToWidth(text, width, (part) => pixelWidth(part, font));
  let left = align === 'left' ? x : x + width - pixelWidth(shown, font);
  return [...shown].flatMap((character) => {
    const glyph = sprite(glyphOf(character, font).join(' '), left, y, colour);
    left += pixelWidth(character, font) + 1;
    return glyph;
  });
}

export function rasterise(shapes: readonly Shape[], size: Size): Bitmap {
  const pixels = Array<Colour | null>(size.width * size.height).fill(null);
  const boxes = shapes.flatMap((shape) => (shape.kind === 'box' ? shape : boxesOf(shape)));
  for (const { x, y, width, height, colour } of boxes) {
    const left = Math.max(0, x);
    const right = Math.max(0, Math.min(x + width, size.width));
    for (let row = Math.max(0, y); row < Math.min(y + height, size.height); row++)
      pixels.fill(colour, row * size.width + left, row * size.width + right);
  }
  return { ...size, pixels };
}

export function channelsOf(colour: Colour): [red: number, green: number, blue: number] {
  return [colour >> 16, (colour >> 8) & 0xff, colour & 0xff];
}

export function dimmed(colour: Colour, share: number): Colour {
  return channelsOf(colour).reduce((mixed, channel) => (mixed << 8) | Math.round(channel * share), 0);
}

export function hexOf(colour: Colour): string {
  return `#${colour.toString(16).toUpperCase().padStart(6, '0')}`;
}
