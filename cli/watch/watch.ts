// The live board: reads keys, redraws, and leaves the terminal as it found it.
import { emitKeypressEvents, type Key } from 'node:readline';
import { alert } from '../../alerts/alert.ts';
import type { LoadedBoard } from '../../board/load.ts';
import { messageOf } from '../../core/base/errors.ts';
import { isRunning } from '../../core/system/menu-refresh.ts';
import type { System } from '../../core/system/system.ts';
import { refreshUsage } from '../../plugin/glm-poll.ts';
import { MENU_HOSTS } from '../../render/menu/hosts.ts';
import { renderWatch } from '../../render/terminal/watch.ts';
import { currentBoard } from '../current-board.ts';
import { onKey, QUIT, type WatchState, withSelection } from './keys.ts';

const REFRESH_MS = 500;
// The alternate screen, with no cursor and no wrapping, in case the terminal measures a character differently.
// The last one marks pasted text.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h';
const LEAVE = '\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';
const SIGNALS = ['SIGTERM', 'SIGHUP', 'SIGINT'];

/** What a menu does besides drawing. If one is running it is left to it, since its alerts can be clicked. */
async function chores(loaded: LoadedBoard, system: System): Promise<void> {
  if (MENU_HOSTS.some((host) => isRunning(host, system))) return;
  await alert(loaded, undefined, system);
  await refreshUsage(loaded.config, system);
}

export async function watch(system: System, colour: boolean): Promise<void> {
  const { stdin, stdout } = process;
  let loaded = await currentBoard(system);
  let state: WatchState = { selected: '', position: 0, message: null, newName: null };
  let painted = '';
  let isOpen = true;

  function paint(): void {
    state = withSelection(state, loaded);
    const view = { selected: state.selected, message: state.message, newName: state.newName };
    const lines = renderWatch(loaded.board, loaded.config, view, {
      columns: stdout.columns || 80,
      rows: stdout.rows || 24,
      colour,
    });
    const frame = `\x1b[H${lines.map((line) => `\x1b[2K${line}`).join('\r\n')}`;
    if (isOpen && frame !== painted) stdout.write(frame);
    painted = frame;
  }

  // Keys and refreshes take turns, so that each acts on the board that is on the screen.
  let queue = Promise.resolve();
  let pending = 0;
  function inTurn(step: () => Promise<void> | void): void {
    pending += 1;
    queue = queue
      .then(async () => {
        if (!isOpen) return;
        await step();
        loaded = await currentBoard(system);
      })
      .catch((error: unknown) => void (state = { ...state, message: messageOf(error) }))
      .then(paint)
      .finally(() => (pending -= 1));
  }

  await new Promise<void>((quit) => {
    const timer = setInterval(() => pending === 0 && inTurn(() => void chores(loaded, system)), REFRESH_MS);
    let isPasting = false;
    const close = (): void => {
      if (!isOpen) return;
      isOpen = false;
      clearInterval(timer);
      stdout.write(LEAVE);
      stdin.setRawMode(false).pause();
      quit();
    };
    emitKeypressEvents(stdin);
    stdin.setRawMode(true).on('end', close);
    stdin.on('keypress', (text: string | undefined, key: Key) => {
      if (key.ctrl && key.name === 'c') return close();
      if (key.name?.startsWith('paste-')) isPasting = key.name === 'paste-start';
      const isPasted = isPasting;
      inTurn(async () => {
        // Pasted text may be a name, but never a command.
        if (isPasted && (state.newName === null || key.name === 'return' || key.name === 'enter')) return;
        const next = await onKey(state, text, key, loaded, system);
        if (next === QUIT) close();
        else state = next;
      });
    });
    for (const signal of SIGNALS) process.once(signal, close);
    stdout.on('resize', () => inTurn(() => void (painted = '')));
    stdout.write(ENTER);
    paint();
  });
}
