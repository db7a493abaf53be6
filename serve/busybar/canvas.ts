// Tracks the elements that claudebar has on the BUSY Bar's screen. The device cannot list them, so this
// module remembers what it sent, and sends everything again at intervals (a renewal).
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../../core/config/settings.ts';
import type { Frame } from '../../render/pixel/frame.ts';
import type { MeasureText } from '../../render/pixel/lettering.ts';
import type { Colour } from '../../render/pixel/shapes.ts';
import { type Animation, APP, openAnimationStore } from './assets.ts';
import type { Device } from './device.ts';
import {
  BITMAP_IDS,
  bitmapElements,
  deviceWidth,
  type Element,
  motionElement,
  nativeElements,
  opaque,
} from './elements.ts';
import { drawsBitmaps, type Firmware, readFirmware } from './firmware.ts';

export interface PainterRole {
  app: string;
  priority: number;
  hasMotion: boolean;
}

/**
 * The usual role. Its priority is below other apps' default of 50, so that any of them can take the screen.
 */
export const MAIN: PainterRole = { app: APP, priority: 30, hasMotion: true };
/**
 * A standby's role. The hub has a higher priority and may erase the standby's picture at any moment, which is
 * safe only if that picture has no animation.
 */
const STANDBY: PainterRole = { app: `${APP}-standby`, priority: 29, hasMotion: false };

export function roleOf(config: Config): PainterRole {
  return config.BUSYBAR_STANDBY ? STANDBY : { ...MAIN, hasMotion: config.BUSYBAR_MOTION };
}

/** This interval is a multiple of the animation loops' length, since a redraw restarts the animation. */
export const RENEW_EVERY_MS = 20_000;
// The device can hang if it loses an animation while it holds an image, so images must expire first if
// `serve` dies. Even an image drawn just before a renewal expires before the animation sent at the previous
// renewal.
const STILL_TIMEOUT_S = 28;
const MOTION_TIMEOUT_S = 56;
const PAUSE_BEFORE_CLEARING_MS = 500;

const BAD_INPUT = 400;
const IN_USE = 409;
const TOO_LARGE = 413;

export interface Canvas {
  /**
   * Returns the frame drawn, or undefined if another app has the screen. `layOut` is given a function that
   * measures text when the device's own fonts are used.
   */
  draw: (layOut: (measure?: MeasureText) => Frame, blink: Colour | undefined) => Promise<Frame | undefined>;
  release: () => Promise<void>;
  /** Makes the next draw read the firmware version again and send every element. */
  invalidate: () => void;
  /**
   * Records that the user has cleared the screen, which then stays clear until the next change or renewal.
   */
  noteWipe: () => void;
  isWiped: () => boolean;
  untilRenewal: () => number;
}

/** Removes an app's picture in the only order known not to hang the device: images first, then the rest. */
export async function clearScreen(device: Device, app: string, mayHoldImages: boolean): Promise<void> {
  const route = `/display/draw?application_name=${app}`;
  if (mayHoldImages) {
    // Images are deleted one by one, since a single unknown id makes the device refuse the whole request.
    for (const id of BITMAP_IDS)
      await device.call('DELETE', route, { element_ids: [id] }, [BAD_INPUT, IN_USE]);
    await delay(PAUSE_BEFORE_CLEARING_MS);
  }
  await device.call('DELETE', route, undefined, [BAD_INPUT, IN_USE]);
}

export function openCanvas(
  device: Device,
  role: PainterRole,
  now: () => number,
  log: (line: string) => void,
): Canvas {
  let ensureAnimation = openAnimationStore(device, now, log);
  /** The elements that may be on the device, by id. */
  const onDevice = new Map<string, Element>();
  let firmware: Firmware | undefined;
  let animation: Animation | undefined;
  let cached = { key: '', wanted: [] as Element[] };
  let renewedAt = -Infinity;
  let needsFullRedraw = true;
  let isWiped = false;
  let refusesBitmaps = false;

  const untilRenewal = (): number => (needsFullRedraw ? 0 : RENEW_EVERY_MS - Math.abs(now() - renewedAt));

  async function release(): Promise<void> {
    if (onDevice.size === 0) return;
    await clearScreen(
      device,
      role.app,
      BITMAP_IDS.some((id) => onDevice.has(id)),
    );
    onDevice.clear();
    needsFullRedraw = true;
  }

  /**
   * Caches the last frame's elements: most reads of the board give the same frame, and rasterising it again
   * would be most of the cost of a draw.
   */
  function elementsOf(frame: Frame, usesBitmaps: boolean): Element[] {
    const cacheKey = JSON.stringify([frame.still, frame.loop, frame.back, usesBitmaps, animation?.file]);
    if (cacheKey !== cached.key) {
      const stills = usesBitmaps ? bitmapElements(frame, animation !== undefined) : nativeElements(frame);
      cached = {
        key: cacheKey,
        wanted: [...(animation ? [motionElement(frame, animation.file)] : []), ...stills],
      };
    }
    return cached.wanted;
  }

  function isNew(element: Element): boolean {
    return !isDeepStrictEqual(element, onDevice.get(element.id));
  }

  async function prepareDevice(): Promise<void> {
    const earlier = firmware;
    firmware = await readFirmware(device);
    if (earlier?.version !== firmware.version) {
      // A firmware update restarts the device, and the new firmware may not know the elements sent before.
      onDevice.clear();
      animation = undefined;
      refusesBitmaps = false;
      ensureAnimation = openAnimationStore(device, now, log);
      // An earlier `serve` that was killed or disconnected may have left elements that this one would not
      // replace: text, or an animation.
      if (!role.hasMotion || !drawsBitmaps(firmware, role.hasMotion))
        await clearScreen(device, role.app, firmware.hasBitmaps);
    }
    if (role.hasMotion && firmware.format && (needsFullRedraw || !animation))
      animation = (await ensureAnimation(firmware.format)) ?? animation;
  }

  async function send(wanted: Element[], isFullRedraw: boolean, blink: Colour | undefined): Promise<number> {
    const changed = wanted.filter(
      // A request that blinks the LED must carry at least one element.
      (element) => isFullRedraw || isNew(element) || (blink !== undefined && element === wanted.at(-1)),
    );
    const stale = [...onDevice.values()].filter(
      ({ id, type }) => type !== 'animation' && !wanted.some((kept) => kept.id === id),
    );
    if (changed.length + stale.length === 0) return 200;

    const elements = [
      ...changed.map((element) => ({
        ...element,
        timeout: element.type === 'animation' ? MOTION_TIMEOUT_S : STILL_TIMEOUT_S,
      })),
      // A time in the past removes an element, also on firmware that cannot delete by id.
      ...stale.map((element) => ({ ...element, display_until: '1' })),
    ];
    const led = blink === undefined ? {} : { led_notification_color: opaque(blink) };
    const body = { application_name: role.app, priority: role.priority, ...led, elements };
    const hasBitmap = changed.some(({ type }) => type === 'xpmbitmap');
    // The elements are recorded before sending, since a request that gets no answer may still have been
    // carried out.
    for (const element of changed) onDevice.set(element.id, element);
    const { status } = await device.call(
      'POST',
      '/display/draw',
      body,
      hasBitmap ? [IN_USE, BAD_INPUT, TOO_LARGE] : [IN_USE],
    );
    for (const { id } of stale) onDevice.delete(id);
    return status;
  }

  const tryDraw: Canvas['draw'] = async (layOut, blink) => {
    const isDue = untilRenewal() <= 0;
    if (isDue) await prepareDevice();
    const usesBitmaps = firmware !== undefined && drawsBitmaps(firmware, role.hasMotion) && !refusesBitmaps;
    const frame = layOut(usesBitmaps ? undefined : deviceWidth);
    const wanted = elementsOf(frame, usesBitmaps);
    const isFullRedraw = isDue || (isWiped && (blink !== undefined || wanted.some(isNew)));
    const sentAt = now();
    const status = await send(wanted, isFullRedraw, blink);
    if (status === IN_USE) {
      // The app that has the screen has erased our elements.
      onDevice.clear();
      needsFullRedraw = true;
      return undefined;
    }
    if (status === BAD_INPUT || status === TOO_LARGE) {
      refusesBitmaps = true;
      await release();
      return tryDraw(layOut, blink);
    }
    if (isFullRedraw) {
      renewedAt = sentAt;
      needsFullRedraw = false;
      isWiped = false;
    }
    // The list is emptied, so that each removal is tried only once.
    const outdated = animation?.outdated.splice(0) ?? [];
    for (const path of outdated) await device.call('DELETE', `/storage/remove?path=${path}`);
    return frame;
  };

  return {
    draw: (layOut, blink) =>
      tryDraw(layOut, blink).catch((error: unknown) => {
        needsFullRedraw = true;
        throw error;
      }),
    release,
    invalidate() {
      needsFullRedraw = true;
    },
    noteWipe() {
      isWiped = true;
    },
    isWiped: () => isWiped,
    untilRenewal,
  };
}
