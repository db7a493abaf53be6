// What we hold on the Bar's screen. It has no way to list that, so this remembers, and resends all of it now and then.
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

export interface Role {
  app: string;
  priority: number;
  hasMotion: boolean;
}

/** Below the 50 that other apps draw at by default, so that any of them can take the screen. */
export const MAIN: Role = { app: APP, priority: 30, hasMotion: true };
/** The hub outranks it, and may erase its picture at any moment: that is safe only without an animation. */
const STANDBY: Role = { app: `${APP}-standby`, priority: 29, hasMotion: false };

export function roleOf(config: Config): Role {
  return config.BUSYBAR_STANDBY ? STANDBY : { ...MAIN, hasMotion: config.BUSYBAR_MOTION };
}

/** A multiple of the loops' length, since a redraw restarts the animation. */
export const RENEW_EVERY_MS = 20_000;
// A Bar can hang if it loses an animation while it holds an image. So if we die, even a still that was
// drawn just before a renewal expires before the animation of the renewal before it.
const STILL_TIMEOUT_S = 28;
const MOTION_TIMEOUT_S = 56;
const PAUSE_BEFORE_CLEARING_MS = 500;

const BAD_INPUT = 400;
const IN_USE = 409;
const TOO_LARGE = 413;

export interface Canvas {
  /** Returns the frame, or undefined if the screen is in use. `layOut` is given a ruler if the fonts are not ours. */
  draw: (layOut: (measure?: MeasureText) => Frame, blink: Colour | undefined) => Promise<Frame | undefined>;
  release: () => Promise<void>;
  /** The next draw sends everything, after a new look at the firmware. */
  doubt: () => void;
  /** The user has cleared the screen, and keeps it until the next change or renewal. */
  noteWipe: () => void;
  isWiped: () => boolean;
  untilRenewal: () => number;
}

/** Takes an app's picture off in the one order that is known not to hang a Bar. */
export async function clearScreen(device: Device, app: string, mayHoldImages: boolean): Promise<void> {
  const route = `/display/draw?application_name=${app}`;
  if (mayHoldImages) {
    // One by one, since a single unknown id refuses them all.
    for (const id of BITMAP_IDS)
      await device.call('DELETE', route, { element_ids: [id] }, [BAD_INPUT, IN_USE]);
    await delay(PAUSE_BEFORE_CLEARING_MS);
  }
  await device.call('DELETE', route, undefined, [BAD_INPUT, IN_USE]);
}

export function openCanvas(
  device: Device,
  role: Role,
  now: () => number,
  log: (line: string) => void,
): Canvas {
  let ensureAnimation = openAnimationStore(device, now, log);
  /** What the Bar may hold, by id. */
  const held = new Map<string, Element>();
  let firmware: Firmware | undefined;
  let animation: Animation | undefined;
  let latest = { source: '', wanted: [] as Element[] };
  let renewedAt = -Infinity;
  let isDoubtful = true;
  let isWiped = false;
  let refusesBitmaps = false;

  const untilRenewal = (): number => (isDoubtful ? 0 : RENEW_EVERY_MS - Math.abs(now() - renewedAt));

  async function release(): Promise<void> {
    if (held.size === 0) return;
    await clearScreen(
      device,
      role.app,
      BITMAP_IDS.some((id) => held.has(id)),
    );
    held.clear();
    isDoubtful = true;
  }

  /** Most looks at the board give the same frame, and rasterising it would be most of their cost. */
  function elementsOf(frame: Frame, usesBitmaps: boolean): Element[] {
    const source = JSON.stringify([frame.still, frame.loop, frame.back, usesBitmaps, animation?.file]);
    if (source !== latest.source) {
      const stills = usesBitmaps ? bitmapElements(frame, animation !== undefined) : nativeElements(frame);
      latest = { source, wanted: [...(animation ? [motionElement(frame, animation.file)] : []), ...stills] };
    }
    return latest.wanted;
  }

  function isNew(element: Element): boolean {
    return !isDeepStrictEqual(element, held.get(element.id));
  }

  async function inspect(): Promise<void> {
    const earlier = firmware;
    firmware = await readFirmware(device);
    if (earlier?.version !== firmware.version) {
      // An update restarts the Bar, and what it held may be unknown to the new firmware.
      held.clear();
      animation = undefined;
      refusesBitmaps = false;
      ensureAnimation = openAnimationStore(device, now, log);
      // A run that was killed or cut off may have left what this one would not replace: text, or an animation.
      if (!role.hasMotion || !drawsBitmaps(firmware, role.hasMotion))
        await clearScreen(device, role.app, firmware.hasBitmaps);
    }
    if (role.hasMotion && firmware.format && (isDoubtful || !animation))
      animation = (await ensureAnimation(firmware.format)) ?? animation;
  }

  async function send(wanted: Element[], isWhole: boolean, blink: Colour | undefined): Promise<number> {
    const changed = wanted.filter(
      // The LED needs an element to come with.
      (element) => isWhole || isNew(element) || (blink !== undefined && element === wanted.at(-1)),
    );
    const stale = [...held.values()].filter(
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
    // Noted first: a request that gets no answer may still have been carried out.
    for (const element of changed) held.set(element.id, element);
    const { status } = await device.call(
      'POST',
      '/display/draw',
      body,
      hasBitmap ? [IN_USE, BAD_INPUT, TOO_LARGE] : [IN_USE],
    );
    for (const { id } of stale) held.delete(id);
    return status;
  }

  const attempt: Canvas['draw'] = async (layOut, blink) => {
    const isDue = untilRenewal() <= 0;
    if (isDue) await inspect();
    const usesBitmaps = firmware !== undefined && drawsBitmaps(firmware, role.hasMotion) && !refusesBitmaps;
    const frame = layOut(usesBitmaps ? undefined : deviceWidth);
    const wanted = elementsOf(frame, usesBitmaps);
    const isWhole = isDue || (isWiped && (blink !== undefined || wanted.some(isNew)));
    const sentAt = now();
    const status = await send(wanted, isWhole, blink);
    if (status === IN_USE) {
      // Whoever has the screen has erased what was ours.
      held.clear();
      isDoubtful = true;
      return undefined;
    }
    if (status === BAD_INPUT || status === TOO_LARGE) {
      refusesBitmaps = true;
      await release();
      return attempt(layOut, blink);
    }
    if (isWhole) {
      renewedAt = sentAt;
      isDoubtful = false;
      isWiped = false;
    }
    for (const path of animation?.outdated.splice(0) ?? [])
      await device.call('DELETE', `/storage/remove?path=${path}`);
    return frame;
  };

  return {
    draw: (layOut, blink) =>
      attempt(layOut, blink).catch((error: unknown) => {
        isDoubtful = true;
        throw error;
      }),
    release,
    doubt: () => void (isDoubtful = true),
    noteWipe: () => void (isWiped = true),
    isWiped: () => isWiped,
    untilRenewal,
  };
}
