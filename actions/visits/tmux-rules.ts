// Decides, from what tmux's clients show, whether the user has been to a pane. By default tmux passes no focus
// reports to a pane, so going to it leaves no trace on its tty.
import type { TmuxViewer } from '../focus/terminals/tmux.ts';
import type { TmuxCheck } from './notes.ts';

/** For this long after their last key, the user is taken to be at the desk. */
export const PRESENCE_MS = 5 * 60_000;
/** For this long after a key, the user is taken to be in tmux, even if tmux cannot tell who has the focus. */
const STILL_THERE_MS = 10_000;

/** `from` is the time from which a visit counts. */
export function isPaneVisited(
  pane: string,
  from: number,
  check: TmuxCheck,
  earlier: TmuxCheck | undefined,
): boolean {
  const showsPane = (viewer: TmuxViewer): boolean => viewer.pane === pane && viewer.isFocused;
  return check.viewers.some((viewer) => {
    const before = earlier && earlier.at >= from && earlier.viewers.find(({ tty }) => tty === viewer.tty);
    const hasSwitched = before && before.pane !== viewer.pane;
    if (hasSwitched && (showsPane(viewer) || showsPane(before))) return true;
    return showsPane(viewer) && from - viewer.activeAt < (viewer.tracksFocus ? PRESENCE_MS : STILL_THERE_MS);
  });
}
