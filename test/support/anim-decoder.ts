// Reads .anim files as the firmware's loader and player do, with their checks. Only what our encoders may write:
// no masks but all or nothing, and no QOI.
import assert from 'node:assert/strict';

const BLOCK_BYTES = { 0: 3, 2: 4 };

function unpack(encoding, bytes, block) {
  assert.ok(encoding <= 1, `pixel encoding ${encoding}`);
  if (encoding === 0) return bytes;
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

function readHeader(file) {
  const format = file.toString('latin1', 0, 8);
  assert.match(format, /^bicycle[01]$/);
  const isNew = format === 'bicycle1';
  const [flags, width, height, colours] = file.subarray(8, 12);
  const counts = isNew ? 18 : 16;
  const header = {
    ...{ format, isNew, width, height, block: BLOCK_BYTES[colours], length: isNew ? 34 : 36 },
    fps: file[isNew ? 16 : 12],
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
    assert.ok(kind <= 1 && ticks > 0 && (!isNew || file.readUInt16LE(at + 1) === 0), 'mask or duration');
    const length = file.readUInt16LE(at + (isNew ? 3 : 2));
    assert.ok(length <= header.longest && length <= 4 * (width + 2) * (height + 2));
    at += isNew ? 5 : 4;
    const bytes = unpack(encoding, file.subarray(at, (at += length)), block);
    assert.equal(bytes.length, kind * width * height * block);
    const colourAt = (index) =>
      block === 4 && bytes[index * 4 + 3] === 0 ? null : bytes.readUIntLE(index * block, 3);
    const pixels =
      kind === 0 ? frames.at(-1) : Array.from({ length: width * height }, (_, index) => colourAt(index));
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
