// Reads .anim files as the firmware's loader and player do, with their checks. Grey files are left out.
import assert from 'node:assert/strict';

const BLOCK_BYTES = { 0: 3, 2: 4 };

function expandRuns(bytes, block) {
  const parts = [];
  for (let at = 0; at < bytes.length;) {
    const control = bytes[at++];
    const count = control & 0x7f;
    assert.ok(count > 0, 'empty run');
    const taken = bytes.subarray(at, (at += control & 0x80 ? count * block : block));
    parts.push(...Array(control & 0x80 ? 1 : count).fill(taken));
  }
  return Buffer.concat(parts);
}

/** Decodes QOI data that has no header or end marker into bytes in the order B, G, R, A. */
function expandQoi(bytes) {
  const seen = Array(64).fill([0, 0, 0, 0]);
  const out = [];
  let pixel = [0, 0, 0, 255];
  const moved = (...by) => pixel.map((channel, index) => (channel + (by[index] ?? 0)) & 255);
  for (let at = 0; at < bytes.length;) {
    const code = bytes[at++];
    const kind = code >> 6;
    const rest = code & 63;
    if (code >= 0xfe) pixel = [...bytes.subarray(at, (at += code - 0xfb)), pixel[3]].slice(0, 4);
    else if (kind === 0) pixel = seen[rest];
    else if (kind === 1) pixel = moved(...[4, 2, 0].map((shift) => ((rest >> shift) & 3) - 2));
    else if (kind === 2)
      pixel = moved(rest - 40 + (bytes[at] >> 4), rest - 32, rest - 40 + (bytes[at++] & 15));
    const [red, green, blue, alpha] = pixel;
    seen[(red * 3 + green * 5 + blue * 7 + alpha * 11) % 64] = pixel;
    for (let count = kind === 3 && code < 0xfe ? rest + 1 : 1; count > 0; count--)
      out.push(blue, green, red, alpha);
  }
  return Buffer.from(out);
}

function coloursIn(bytes, encoding, block) {
  assert.ok(encoding <= 2, `pixel encoding ${encoding}`);
  const plain = [() => bytes, () => expandRuns(bytes, block), () => expandQoi(bytes)][encoding]();
  const size = encoding === 2 ? 4 : block;
  assert.equal(plain.length % size, 0);
  return Array.from({ length: plain.length / size }, (_, index) =>
    size === 4 && plain[index * 4 + 3] === 0 ? null : plain.readUIntLE(index * size, 3),
  );
}

/** Returns, for each pixel, whether it has changed. */
function maskOf(kind, bytes, bitCount, length) {
  assert.ok(kind <= 4 && (kind > 1 || bitCount === 0), 'mask');
  if (kind <= 1) return Array(length).fill(kind === 1);
  const bits = [...bytes]
    .map((byte) => byte.toString(2).padStart(8, '0'))
    .join('')
    .slice(0, bitCount);
  if (kind === 4) return [...bits].map((bit) => bit === '1');
  const runs = bits.match(/111.{8}|.../g).map((run) => parseInt(run.length > 3 ? run.slice(3) : run, 2));
  return runs.flatMap((run, index) => Array(run).fill(index % 2 !== kind % 2));
}

function readHeader(file) {
  const format = file.toString('latin1', 0, 8);
  assert.match(format, /^bicycle[01]$/);
  const isNew = format === 'bicycle1';
  const [flags, width, height, colours] = file.subarray(8, 12);
  const counts = isNew ? 18 : 16;
  const header = {
    format,
    isNew,
    width,
    height,
    block: BLOCK_BYTES[colours],
    length: isNew ? 34 : 36,
    fps: file[isNew ? 16 : 12],
    longestMask: isNew ? file.readUInt16LE(12) : 0,
    longest: file.readUInt16LE(isNew ? 14 : 13),
    sectionBytes: file.readUInt32LE(counts),
    frameBytes: file.readUInt32LE(counts + 4),
    sectionCount: file.readUInt32LE(counts + 8),
    stored: file.readUInt32LE(counts + 12),
    displayed: file.readUInt32LE(isNew ? 30 : 32),
  };
  assert.ok(flags === 0 && header.block && header.fps > 0 && header.sectionCount > 0 && header.stored > 0);
  assert.equal(file.length, header.length + header.sectionBytes + header.frameBytes);
  return header;
}

/** Each frame is its pixels, row by row: 0xRRGGBB, or null where it is transparent. */
export function decodeAnim(file) {
  const header = readHeader(file);
  const { isNew, block, width, height } = header;
  const frames = [];
  /** For each displayed frame: where it is stored, how many ticks of it remain, and whether it is whole. */
  const places = [];
  let stored = 0;
  for (let at = header.length + header.sectionBytes; at < file.length; stored++) {
    const offset = at;
    const [kind, encoding, ticks] = isNew ? [file[at] >> 4, file[at] & 15, 1] : [1, file[at], file[at + 1]];
    const [maskBits, length] = isNew
      ? [file.readUInt16LE(at + 1), file.readUInt16LE(at + 3)]
      : [0, file.readUInt16LE(at + 2)];
    assert.ok(ticks > 0 && (isNew || encoding <= 1) && maskBits <= header.longestMask);
    assert.ok(length <= header.longest && length <= 4 * (width + 2) * (height + 2));
    at += isNew ? 5 : 4;
    const mask = maskOf(kind, file.subarray(at, (at += Math.ceil(maskBits / 8))), maskBits, width * height);
    const colours = coloursIn(file.subarray(at, (at += length)), encoding, block);
    assert.equal(colours.length, mask.filter(Boolean).length);
    let next = 0;
    const pixels = Array.from({ length: width * height }, (_, index) =>
      mask[index] ? colours[next++] : frames.at(-1)[index],
    );
    for (let left = ticks; left > 0; left--) {
      frames.push(pixels);
      places.push({ offset, left, isWhole: kind === 1 });
    }
  }
  assert.deepEqual([stored, frames.length], [header.stored, header.displayed]);

  const sections = new Map();
  for (let at = header.length; at < header.length + header.sectionBytes;) {
    const [first, last, offset] = [0, 4, 8].map((field) => file.readUInt32LE(at + field));
    const left = isNew ? 1 : file[at + 12];
    at += isNew ? 12 : 13;
    const name = file.toString('latin1', at, (at = file.indexOf(0, at) + 1) - 1);
    assert.ok(first <= last && last < frames.length);
    assert.deepEqual(places[first], { offset, left, isWhole: true });
    if (sections.size === 0) assert.deepEqual([name, first, last], ['default', 0, frames.length - 1]);
    sections.set(name, frames.slice(first, last + 1));
  }
  assert.equal(sections.size, header.sectionCount);
  return { format: header.format, width, height, fps: header.fps, sections };
}
