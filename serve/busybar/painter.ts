// Keeps the Bar showing the newest board. Nothing waits for it: boards that come during a request replace each other.
import { messageOf } from '../../core/base/errors.ts';
import { openWakeup } from '../../core/base/wakeup.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { frameOf } from '../../render/pixel/frame.ts';
import { POSE_COLOURS } from '../../render/pixel/palette.ts';
import { poseOf } from '../../render/pixel/subject.ts';
import {
  type Blocks,
  blocksOf,
  CHOICE_HOLDS_MS,
  chosenKey,
  isBusy,
  lastChange,
  newlyBlocked,
  turned,
  type WheelChoice,
} from './attention.ts';
import { openCanvas, RENEW_EVERY_MS, type Role } from './canvas.ts';
import type { Device } from './device.ts';
import { readFirmware } from './firmware.ts';
import { type Input, listen } from './input.ts';
import { isThemeChosen } from './theme.ts';

const RETRY_AFTER_MS = 2000;
const ASK_THEME_EVERY_MS = 2000;

interface Content {
  board: Board;
  config: Config;
}

export interface Health {
  /** Null until the Bar has been tried. A screen that is in use counts as reached. */
  isReached: boolean | null;
  error: string | null;
  isShowing: boolean;
}

export interface Painter {
  /** Without a board, the screen is handed back. */
  show: (board: Board | undefined, config: Config) => void;
  repaint: () => void;
  /** Resolves once the Bar has been told of all that was shown so far, or has failed to hear it. */
  settled: () => Promise<void>;
  health: () => Health;
  close: () => Promise<void>;
}

export interface PainterOptions {
  role: Role;
  now: () => number;
  onPress: (key: string) => void;
  log: (line: string) => void;
}

export function openPainter(device: Device, { role, now, onPress, log }: PainterOptions): Painter {
  const canvas = openCanvas(device, role, now, log);
  const signal = openWakeup();
  let wanted: Content | undefined;
  let health: Health = { isReached: null, error: null, isShowing: false };
  let announced: Blocks = new Map();
  let choice: WheelChoice | undefined;
  let shownKey: string | undefined;
  let pressedKey: string | undefined;
  let stopListening: (() => void) | undefined;
  let theme = { isChosen: false, askedAt: -Infinity };
  let activeAt = 0;
  let isClosed = false;
  let waiting: (() => void)[] = [];

  function take(input: Input): void {
    if (input.kind === 'drop') return repaint();
    if (input.kind === 'wipe') canvas.noteWipe();
    if (canvas.isWiped() || !wanted) return;
    if (input.kind === 'press') pressedKey = shownKey;
    if (input.kind === 'turn') choice = turned(choice, input.notches, { ...wanted.board, now: now() });
    signal.raise();
  }

  function repaint(): void {
    canvas.doubt();
    signal.raise();
  }

  /** While the screen is another's, so are the buttons. */
  function setShowing(isShowing: boolean): void {
    health = { ...health, isShowing };
    if (isShowing && device.socketUrl) stopListening ??= listen(device.socketUrl, take);
    if (isShowing) return;
    stopListening?.();
    stopListening = undefined;
  }

  /** The board's own time may be seconds old, and a session that was busy then still is. */
  function untilIdle({ board, config }: Content): number {
    if (config.BUSYBAR_IDLE_CLEAR_S === 0 || isBusy(board)) return Infinity;
    return Math.max(activeAt, choice?.at ?? 0) + config.BUSYBAR_IDLE_CLEAR_S * 1000 - now();
  }

  /** Until the clock alone changes what is wanted. */
  function untilDue(content: Content): number {
    const isAsking = content.config.BUSYBAR_RENDER_MODE === 'theme' && untilIdle(content) > 0;
    const waits = [
      untilIdle(content),
      (choice?.at ?? 0) + CHOICE_HOLDS_MS - now(),
      isAsking ? ASK_THEME_EVERY_MS : 0,
    ];
    return Math.min(...waits.filter((wait) => wait > 0));
  }

  async function isWelcome(content: Content): Promise<boolean> {
    const mode = content.config.BUSYBAR_RENDER_MODE;
    if (mode === 'off' || untilIdle(content) <= 0) return false;
    if (mode === 'theme' && Math.abs(now() - theme.askedAt) >= ASK_THEME_EVERY_MS)
      theme = { isChosen: await isThemeChosen(device), askedAt: now() };
    return mode === 'auto' || theme.isChosen;
  }

  async function handBack(): Promise<number> {
    setShowing(false);
    await canvas.release();
    if (health.isReached === false) {
      await readFirmware(device);
      noteReached();
    }
    return RENEW_EVERY_MS;
  }

  function noteReached(): void {
    if (!health.isReached) log(`Reached ${device.name}.`);
    health = { ...health, isReached: true, error: null };
  }

  /** Returns how long it can wait if nothing changes. */
  async function paint(): Promise<number> {
    const content = wanted;
    const pressed = pressedKey;
    pressedKey = undefined;
    if (!content || !(await isWelcome(content))) return handBack();
    const { config } = content;
    // The wheel's choice runs out by the clock, and not by the board's age.
    const board = { ...content.board, now: now() };
    // A Bar that answers too late still carries out each retry, and would blink for every one.
    const isRetry = health.isReached === false;
    const blocked = isRetry ? undefined : newlyBlocked(board, announced);
    // Nothing says when another app takes the screen. Only a draw tells whose button was pressed.
    if (pressed) canvas.doubt();
    const frame = await canvas.draw(
      (measure) => frameOf(board, config.BUSYBAR_STYLE, chosenKey(choice, board), measure),
      blocked && POSE_COLOURS[poseOf(blocked, board.now)],
    );
    noteReached();
    setShowing(frame !== undefined);
    if (!frame) return RETRY_AFTER_MS;
    shownKey = frame.subject;
    if (pressed) onPress(pressed);
    if (isRetry) return 0;
    announced = blocksOf(board);
    return canvas.untilRenewal();
  }

  async function run(): Promise<void> {
    while (!isClosed) {
      const told = waiting;
      waiting = [];
      const restMs = await paint().catch((error: unknown) => {
        if (health.error !== messageOf(error)) log(messageOf(error));
        health = { ...health, isReached: false, error: messageOf(error) };
        setShowing(false);
        return RETRY_AFTER_MS;
      });
      for (const resolve of told) resolve();
      await signal.wait(Math.max(0, Math.min(restMs, wanted ? untilDue(wanted) : restMs)));
    }
    setShowing(false);
    // If this fails, the picture expires by itself.
    await canvas.release().catch(() => undefined);
    for (const resolve of waiting) resolve();
  }

  const running = run();
  return {
    show(board, config) {
      const wasBusy = wanted !== undefined && isBusy(wanted.board);
      wanted = board && { board, config };
      if (board) activeAt = wasBusy ? board.now : Math.min(board.now, Math.max(activeAt, lastChange(board)));
      signal.raise();
    },
    repaint,
    settled: () =>
      new Promise((resolve) => {
        if (isClosed) return resolve();
        waiting.push(resolve);
        signal.raise();
      }),
    health: () => health,
    close() {
      isClosed = true;
      signal.raise();
      return running;
    },
  };
}
