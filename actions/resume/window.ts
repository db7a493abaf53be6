// The steps that give a resumed session its window: in tmux if the user is in it or the session was, and otherwise in
// the user's terminal.
import type { ProcessLocation } from '../focus/locate.ts';
import type { Steps } from '../focus/steps.ts';
import { focusContextOf, type FocusSettings, openTerminalWindow } from '../focus/strategies.ts';
import type { Launch } from '../focus/terminal.ts';
import { openUnattached, tmux } from '../focus/terminals/tmux.ts';

export interface OpenedWindow {
  /** The command that shows the window, if it is on a tmux server that no terminal is attached to. */
  attach?: string[];
}

/** `ranIn` are the variables of the session's earlier terminal. Returns null if no window could be opened. */
export function* openWindowFor(
  launch: Launch,
  ranIn: ProcessLocation['env'],
  hasDesktop: boolean,
  settings: FocusSettings,
): Steps<OpenedWindow | null> {
  const [own = {}, ...others] = settings.knownTerminals;
  const tmuxEnv = [own, ranIn].find(({ TMUX }) => TMUX);
  function* inTmux(): Steps<OpenedWindow | undefined> {
    if (tmuxEnv && tmux.open && (yield* tmux.open(launch, tmuxEnv, focusContextOf(settings)))) return {};
    const attach = yield* openUnattached(launch, tmuxEnv ?? {}, settings);
    return attach && { attach };
  }
  function* inTerminal(): Steps<OpenedWindow | undefined> {
    const knownTerminals = [ranIn, own, ...others];
    return (yield* openTerminalWindow(launch, { ...settings, knownTerminals })) ? {} : undefined;
  }

  // Without a desktop a terminal can seem to start, and fail a moment later.
  const [first, second] = tmuxEnv || !hasDesktop ? [inTmux, inTerminal] : [inTerminal, inTmux];
  return (yield* first()) ?? (yield* second()) ?? null;
}
