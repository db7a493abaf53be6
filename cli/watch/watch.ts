// The live board: reads keys, redraws, and leaves the terminal as it found it.
import { emitKeypressEvents, type Interface, type Key } from 'node:readline';
import { messageOf } from '../../core/base/errors.ts';
import { serialQueue } from '../../core/base/queue.ts';
import { announceChange } from '../../core/daemon/changes.ts';
import type { System } from '../../core/system/system.ts';
import { refresh } from '../../plugin/refresh.ts';
import { lacksNotifications, openBell, RESTORE_TITLE, SAVE_TITLE } from './bell.ts';
import { onKey, onPaste } from './keys.ts';
import { drawScreen } from './screen.ts';
import { rowOrder } from './selection.ts';
import { QUIT, type Seen, type WatchState } from './state.ts';

const REFRESH_MS = 500;
// Switches to the alternate screen, hides the cursor, turns off wrapping (in case the terminal measures a
// character differently) and turns on bracketed paste, which marks pasted text.
const SET_UP_TERMINAL = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h';
const RESTORE_TERMINAL = '\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';
const SIGNALS = ['SIGTERM', 'SIGHUP', 'SIGINT'];
/** How long Esc may be the start of another key. readline's own half second would make a popup slow to close. */
const ESCAPE_WAIT_MS = 100;

export interface WatchOptions {
  colour: boolean;
  isOnce: boolean;
  isCompact: boolean;
}

export async function watch(system: System, { colour, isOnce, isCompact }: WatchOptions): Promise<void> {
  const { stdin, stdout } = process;
  // A popup does not take over the alerts, since they would wait for it for some seconds after it has closed.
  const caller = isOnce ? 'command' : 'liveBoard';
  let loaded = await refresh(caller, system);
  const [first = ''] = rowOrder(loaded);
  let state: WatchState = { selected: first, position: 0, message: null, input: null, isOnce, isCompact };
  let onScreen: Seen;
  let painted = '';
  let isOpen = true;
  const bell = !isOnce && (await lacksNotifications(system)) ? openBell(loaded) : undefined;

  function paint(): void {
    const drawn = drawScreen(state, loaded, {
      columns: stdout.columns || 80,
      rows: stdout.rows || 24,
      colour,
    });
    state = drawn.state;
    onScreen = drawn.seen;
    const frame = `\x1b[H${drawn.lines.map((line) => `\x1b[2K${line}`).join('\r\n')}`;
    if (isOpen && frame !== painted) stdout.write(frame);
    painted = frame;
    if (isOpen && bell) stdout.write(bell.next(loaded));
  }

  // Key presses and refreshes run one at a time, so that each key finds the selection that the last one left.
  const queue = serialQueue();
  function refreshAfter(step?: () => Promise<void> | void): void {
    void queue(async () => {
      if (!isOpen) return;
      try {
        await step?.();
        if (isOpen) loaded = await refresh(caller, system);
      } catch (error) {
        state = { ...state, message: messageOf(error) };
      }
      paint();
    });
  }

  await new Promise<void>((quit) => {
    const timer = setInterval(() => {
      if (queue.activeCount === 0) refreshAfter();
    }, REFRESH_MS);
    let isPasting = false;
    const close = (): void => {
      if (!isOpen) return;
      isOpen = false;
      clearInterval(timer);
      stdout.write(RESTORE_TERMINAL + (bell ? RESTORE_TITLE : ''));
      stdin.setRawMode(false).pause();
      quit();
    };
    emitKeypressEvents(stdin, { escapeCodeTimeout: ESCAPE_WAIT_MS } as unknown as Interface);
    stdin.setRawMode(true).on('end', close);
    stdin.on('keypress', (text: string | undefined, key: Key) => {
      if (key.ctrl && key.name === 'c') return close();
      if (key.name?.startsWith('paste-')) isPasting = key.name === 'paste-start';
      const isPasted = isPasting;
      const seen = onScreen;
      refreshAfter(async () => {
        const next = isPasted
          ? onPaste(state, text, key, loaded)
          : await onKey(state, text, key, { loaded, system }, seen);
        announceChange(system.paths);
        if (next === QUIT) close();
        else state = next;
      });
    });
    for (const signal of SIGNALS) process.once(signal, close);
    stdout.on('resize', () =>
      refreshAfter(() => {
        // Forgetting the last frame forces a repaint.
        painted = '';
      }),
    );
    stdout.write(SET_UP_TERMINAL + (bell ? SAVE_TITLE : ''));
    paint();
  });
}
