// Draws the live board's state, and notes what the keys that follow have to go by.
import { keyHintsOn } from '../../actions/offers.ts';
import type { LoadedBoard } from '../../board/read.ts';
import { translator } from '../../core/language/languages.ts';
import { answerKeyHints } from '../../render/answers.ts';
import { renderWatch } from '../../render/terminal/watch.ts';
import type { FullScreen } from '../../render/terminal/watch-view.ts';
import { rowOrder } from './selection.ts';
import { scrolledTo, type Seen, targetOf, upToDate, type WatchState } from './state.ts';

export function drawScreen(
  before: WatchState,
  loaded: LoadedBoard,
  screen: FullScreen,
): { lines: string[]; state: WatchState; seen: Seen } {
  const say = translator(loaded.board.language);
  const state = upToDate(before, loaded);
  const dropsText = state.input !== null && !targetOf(state, loaded);
  const view = {
    ...state,
    ...(dropsText && { input: null, message: say('sessionLeft') }),
    keyHints: [...keyHintsOn('terminal', say), ...(loaded.manifest.answers ? answerKeyHints(say) : [])],
  };
  const frame = renderWatch(loaded.board, loaded.config, view, screen);
  const { lines, numbered, pageLines } = frame;
  const drawn = scrolledTo(state, frame);
  const peek = drawn.peek && !state.help ? { ...drawn.peek, session: targetOf(drawn, loaded) } : undefined;
  return {
    lines,
    state: drawn,
    seen: { order: rowOrder(loaded), jumps: state.jumps, numbered, pageLines, peek },
  };
}
