// Encodes the BUSY Bar's .anim files: a header, named sections, and frames of B, G, R, A pixels. Numbers are
// little-endian.
import { type Loop, TICKS_PER_SECOND } from '../../render/pixel/motion.ts';
import { type Bitmap, channelsOf, FRONT, rasterise } from '../../render/pixel/shapes.ts';

/** The file format, named by its signature. Each firmware version reads exactly one of the two. */
export type AnimFormat = 'bicycle0' | 'bicycle1';

const WITH_ALPHA = 2;
const RAW = 0;
const RUN_LENGTHS = 1;
const WHOLE_PICTURE = 1 << 4;
const UNCHANGED_FRAME_BYTES = 5;
const LONGEST_RUN = 127;
const LITERALS = 0x80;

const u8 = (...values: number[]): Buffer => Buffer.from(values);
const u16 = (...values: number[]): Buffer => u8(...values.flatMap((value) => [value & 0xff, value >> 8]));
const u32 = (...values: number[]): Buffer =>
  u16(...values.flatMap((value) => [value & 0xffff, value >>> 16]));

interface FramePayload {
  encoding: number;
  bytes: Buffer;
}

interface Totals {
  longestPayload: number;
  sectionBytes: number;
  frameBytes: number;
  sections: number;
  steps: number;
  ticks: number;
}

interface FormatLayout {
  headerBytes: number;
  /** The header fields that follow the signature and the picture's size. */
  header: (totals: Totals) => Buffer[];
  /** The bytes between a section's numbers and its name. */
  sectionTail: (firstTicks: number) => Buffer;
  step: (payload: FramePayload, ticks: number) => Buffer[];
}

const LAYOUTS: Record<AnimFormat, FormatLayout> = {
  bicycle0: {
    headerBytes: 36,
    header: ({ longestPayload, sectionBytes, frameBytes, sections, steps, ticks }) => [
      u8(TICKS_PER_SECOND),
      u16(longestPayload),
      u8(0),
      u32(sectionBytes, frameBytes, sections, steps, ticks),
    ],
    sectionTail: (firstTicks) => u8(firstTicks),
    step: ({ encoding, bytes }, ticks) => [u8(encoding, ticks), u16(bytes.length), bytes],
  },
  bicycle1: {
    headerBytes: 34,
    header: ({ longestPayload, sectionBytes, frameBytes, sections, ticks }) => [
      u16(0, longestPayload),
      u8(TICKS_PER_SECOND, 0),
      u32(sectionBytes, frameBytes, sections, ticks),
    ],
    sectionTail: () => u8(),
    step: ({ encoding, bytes }, ticks) => [
      u8(WHOLE_PICTURE + encoding),
      u16(0, bytes.length),
      bytes,
      Buffer.alloc((ticks - 1) * UNCHANGED_FRAME_BYTES),
    ],
  },
};

function bytesOf(pixels: Bitmap['pixels']): number[] {
  return pixels.flatMap((colour) =>
    colour === null ? [0, 0, 0, 0] : [...channelsOf(colour).reverse(), 0xff],
  );
}

function runLengths(pixels: Bitmap['pixels']): number[] {
  const bytes: number[] = [];
  const startsRun = (at: number): boolean => pixels[at] === pixels[at + 1];
  let from = 0;
  while (from < pixels.length) {
    let to = from + 1;
    const isRun = startsRun(from);
    const goesOn = (): boolean => (isRun ? pixels[to] === pixels[from] : !startsRun(to));
    while (to < pixels.length && to - from < LONGEST_RUN && goesOn()) to++;
    bytes.push((isRun ? 0 : LITERALS) + to - from, ...bytesOf(pixels.slice(from, isRun ? from + 1 : to)));
    from = to;
  }
  return bytes;
}

function payloadOf({ pixels }: Bitmap): FramePayload {
  const packed = runLengths(pixels);
  return packed.length < pixels.length * 4
    ? { encoding: RUN_LENGTHS, bytes: Buffer.from(packed) }
    : { encoding: RAW, bytes: Buffer.from(bytesOf(pixels)) };
}

/** Writes one section per loop, after a `default` section over all frames, which the firmware requires. */
export function encodeAnim(loops: Loop[], format: AnimFormat): Buffer {
  const layout = LAYOUTS[format];
  const frames: Buffer[] = [];
  const totals = { longestPayload: 0, frameBytes: 0, steps: 0, ticks: 0 };
  const spans = loops.map(({ name, ticks, steps }) => {
    const start = { first: totals.ticks, offset: totals.frameBytes };
    for (const step of steps) {
      const payload = payloadOf(rasterise(step, FRONT));
      const frame = Buffer.concat(layout.step(payload, ticks));
      frames.push(frame);
      totals.longestPayload = Math.max(totals.longestPayload, payload.bytes.length);
      totals.frameBytes += frame.length;
      totals.ticks += ticks;
      totals.steps++;
    }
    return { name, ticks, ...start, last: totals.ticks - 1 };
  });
  spans.unshift({
    name: 'default',
    ticks: loops[0]?.ticks ?? 1,
    first: 0,
    offset: 0,
    last: totals.ticks - 1,
  });

  const sectionsFor = (framesStart: number): Buffer =>
    Buffer.concat(
      spans.flatMap(({ name, ticks, first, last, offset }) => [
        u32(first, last, framesStart + offset),
        layout.sectionTail(ticks),
        Buffer.from(`${name}\0`),
      ]),
    );
  const sectionBytes = sectionsFor(0).length;
  return Buffer.concat([
    Buffer.from(format),
    u8(0, FRONT.width, FRONT.height, WITH_ALPHA),
    ...layout.header({ ...totals, sectionBytes, sections: spans.length }),
    sectionsFor(layout.headerBytes + sectionBytes),
    ...frames,
  ]);
}
