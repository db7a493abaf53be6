import { COMMAND_LINE, failureWarning, GONE, runScript, succeeded, tellApp } from '../applescript.ts';
import { isAppInFront, raiseAppOnly } from '../apps.ts';
import { FOCUSED, type TerminalApp } from '../terminal.ts';

const APP = 'com.apple.Terminal';

const SELECT_BY_TTY = `
  repeat with aWindow in windows
    repeat with aTab in tabs of aWindow
      if tty of aTab is item 1 of argv then
        set miniaturized of aWindow to false
        set selected of aTab to true
        set frontmost of aWindow to true
        activate
        return "selected"
      end if
    end repeat
  end repeat
  return "${GONE}"`;

export const appleTerminal: TerminalApp = {
  name: 'Terminal',
  bundleId: APP,
  process: /\/Terminal\.app\//,
  matchesEnv: (env) => env.TERM_PROGRAM === 'Apple_Terminal',
  *focus(location, context) {
    const result = yield* tellApp(APP, SELECT_BY_TTY, location.tty ?? 'no tty');
    return succeeded(result)
      ? FOCUSED
      : yield* raiseAppOnly(APP, location, context, failureWarning(result, 'Terminal'));
  },
  *isInFront({ tty }) {
    return (
      (yield* isAppInFront(APP)) &&
      (yield* tellApp(APP, 'return tty of selected tab of front window')).stdout === tty
    );
  },
  *open({ dir, argv }) {
    return (yield* runScript(
      `${COMMAND_LINE}\ntell application id "${APP}"\ndo script commandLine\nactivate\nend tell`,
      dir,
      ...argv,
    )).ok;
  },
};
