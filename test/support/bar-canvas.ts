// A BUSY Bar's screen: what it accepts, how draws merge and expire, and the sequences that are reported to hang it.
import * as z from 'zod';
import { decodeAnim } from './anim-decoder.ts';

const SIZES = { front: { width: 72, height: 16 }, back: { width: 160, height: 80 } };

const colour = z.string().regex(/^#[0-9a-fA-F]{8}$/);
const name = z.string().regex(/^[A-Za-z0-9._-]+$/);
const place = z.int().min(-4096).max(4095).default(0);
const elementOf = (type, fields) =>
  z.strictObject({
    id: name,
    type: z.literal(type),
    x: place,
    y: place,
    display: z.enum(['front', 'back']).default('front'),
    align: z.literal('top_left').optional(),
    z_index: z.int().min(0),
    timeout: z.int().min(0).optional(),
    display_until: z.string().regex(/^\d+$/).optional(),
    ...fields,
  });
const drawSchema = z.strictObject({
  application_name: name.max(31),
  priority: z.int().min(1).max(100).default(50),
  led_notification_color: colour.optional(),
  elements: z
    .array(
      z
        .discriminatedUnion('type', [
          elementOf('text', {
            text: z.string().regex(/^[\x20-\x7e]+$/),
            font: z.enum(['tiny', 'small', 'normal']),
            color: colour,
          }),
          elementOf('rectangle', {
            width: z.int().min(1),
            height: z.int().min(1),
            border_width: z.int().default(1),
            fill: z.literal('solid'),
            fill_colors: z.tuple([colour]),
          }),
          elementOf('animation', { path: name, section: name.default('default'), loop: z.boolean() }),
          elementOf('xpmbitmap', { data: z.string() }),
        ])
        .refine(({ timeout, display_until }) => timeout === undefined || display_until === undefined),
    )
    .min(1)
    .max(100),
});

function parseXpm({ data, display }) {
  const [magic, sizes, ...lines] = data.replace(/\n$/, '').split('\n');
  const [width, height, count, keyLength] = sizes.split(' ').map(Number);
  const palette = new Map(
    lines.slice(0, count).map((line) => {
      const [, value] = /^ c (none|#[0-9A-Fa-f]{6})$/.exec(line.slice(keyLength));
      return [line.slice(0, keyLength), value === 'none' ? null : parseInt(value.slice(1), 16)];
    }),
  );
  const rows = lines.slice(count);
  const pixels = rows.flatMap((row) =>
    row.match(new RegExp(`.{${keyLength}}`, 'g')).map((key) => palette.get(key)),
  );
  const fits =
    width <= SIZES[display].width && height <= SIZES[display].height && count <= 32 && keyLength <= 4;
  if (
    magic !== '! XPM2' ||
    !fits ||
    rows.length !== height ||
    pixels.length !== width * height ||
    pixels.includes(undefined)
  )
    throw new Error('bad XPM');
  return { width, height, pixels };
}

const isImage = ({ type }) => type === 'xpmbitmap';
const isAnimation = ({ type }) => type === 'animation';

/** `bar` has the firmware, the files, the clock and the list of faults. */
export function openCanvas(bar) {
  const elements = new Map();
  let owner;
  let imageGoneAt = -Infinity;

  /** Closing with both an image and an animation is reported to hang 1.2.4. No app may do so on any firmware. */
  function close(isOwnDoing = true) {
    const held = [...elements.values()];
    const hadImage = held.some(isImage) || performance.now() - imageGoneAt < 490;
    if (hadImage && held.some(isAnimation) && (isOwnDoing || bar.firmware.format === 'bicycle0'))
      bar.faults.push('hang: a canvas with an image and an animation was closed');
    elements.clear();
    owner = undefined;
  }

  function remove(id, isExpiry = false) {
    const element = elements.get(id);
    if (isAnimation(element) && !(isExpiry && elements.size === 1))
      bar.faults.push('hang: a playing animation was removed');
    if (isImage(element) && !isExpiry) imageGoneAt = performance.now();
    elements.delete(id);
    if (elements.size === 0) owner = undefined;
  }

  function expire() {
    const due = [...elements.values()].filter(({ expiresAt }) => expiresAt <= bar.now());
    for (const { id } of due.sort((a, b) => a.expiresAt - b.expiresAt || isAnimation(b) - isAnimation(a)))
      remove(id, true);
  }

  const decoded = new WeakMap();
  function firstFrame({ path, section }) {
    const file = bar.files.get(`/ext/user_assets/${owner.name}/${path}`);
    if (file && !decoded.has(file)) decoded.set(file, decodeAnim(file));
    const anim = file && decoded.get(file);
    const pixels = anim?.format === bar.firmware.format && anim.sections.get(section)?.[0];
    if (!pixels) bar.faults.push(`the error icon is shown for ${path} ${section}`);
    return { width: 72, height: 16, pixels: pixels || [] };
  }

  function pictureIn(element) {
    if (isImage(element)) return parseXpm(element);
    if (isAnimation(element)) return firstFrame(element);
    if (element.type === 'text') return { width: 0, height: 0, pixels: [] };
    const fill = element.border_width > 0 ? 0xffffff : parseInt(element.fill_colors[0].slice(1, 7), 16);
    return { ...element, pixels: Array(element.width * element.height).fill(fill) };
  }

  return {
    /** Applies a draw request, and returns the HTTP status. */
    draw(body) {
      expire();
      const { data: request } = drawSchema.safeParse(body);
      if (!request || (!bar.firmware.hasBitmaps && request.elements.some(isImage))) return 400;
      try {
        request.elements.filter(isImage).forEach(parseXpm);
      } catch {
        return 400;
      }
      const { application_name: app, priority } = request;
      const needed = owner ? owner.priority + Number(owner.name !== app) : 0;
      if (priority < Math.max(bar.systemLevel, needed)) return 409;
      if (owner && owner.name !== app) close(false);
      for (const element of request.elements) {
        const earlier = elements.get(element.id);
        if (
          earlier
            ? earlier.type !== element.type || earlier.display !== element.display
            : elements.size >= 100
        )
          return 400;
        owner = { name: app, priority };
        const expiresAt = element.display_until
          ? element.display_until * 1000
          : bar.now() + (element.timeout || Infinity) * 1000;
        elements.set(element.id, { ...element, expiresAt, picture: pictureIn(element) });
        if (expiresAt <= bar.now()) remove(element.id);
      }
      if (request.led_notification_color) bar.blinks.push(request.led_notification_color);
      return 200;
    },

    clear(app, ids) {
      expire();
      if (!app) bar.faults.push("a clear without a name takes any app's picture");
      if (owner && owner.name !== app) return 400;
      if (!ids || !bar.firmware.deletesById) close();
      else if (ids.some((id) => !elements.has(id))) return 400;
      else ids.forEach((id) => remove(id));
      return 200;
    },

    /** Clears the screen, as the Back button or a focus session does. */
    wipe: () => close(false),
    owner: () => (expire(), owner?.name),
    elements: () => (expire(), [...elements.values()]),

    /** A display's pixels, with animations at their first frame. Text is left out, since its fonts are the device's. */
    picture(display) {
      expire();
      const { width, height } = SIZES[display];
      const pixels = Array(width * height).fill(0);
      const layers = [...elements.values()].filter((element) => element.display === display);
      if (bar.firmware.deletesById) layers.sort((a, b) => a.z_index - b.z_index);
      for (const { x, y, picture } of layers) {
        if (x < 0 || y < 0 || x + picture.width > width || y + picture.height > height)
          bar.faults.push('an element is off the screen');
        for (const [index, value] of picture.pixels.entries())
          if (value !== null)
            pixels[(y + Math.floor(index / picture.width)) * width + x + (index % picture.width)] = value;
      }
      return pixels;
    },
  };
}
