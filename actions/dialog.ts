import { Failure } from '../core/base/errors.ts';
import { oneLine } from '../core/base/text.ts';
import type { Command } from '../core/system/run.ts';
import type { System } from '../core/system/system.ts';

const DIALOG_TIMEOUT_MS = 5 * 60_000;
const DIALOG_SCRIPT = `on run argv
activate
return text returned of (display dialog (item 1 of argv) default answer (item 2 of argv) with title "claudebar")
end run`;

/** Asks for a line of text in a desktop dialog. Returns undefined if the user cancels or never answers. */
export async function askForText(
  question: string,
  current: string,
  { platform, env, run }: System,
): Promise<string | undefined> {
  const suggestion = oneLine(current);
  const dialogs: Command['argv'][] =
    platform === 'darwin' || env.SWIFTBAR
      ? [['osascript', '-e', DIALOG_SCRIPT, '--', question, suggestion]]
      : [
          ['zenity', '--entry', '--title=claudebar', `--text=${question}`, `--entry-text=${suggestion}`],
          ['kdialog', '--title=claudebar', `--inputbox=${question}`, '--', suggestion],
        ];
  for (const argv of dialogs) {
    const { ok, stdout, isMissing } = await run({ argv, timeoutMs: DIALOG_TIMEOUT_MS });
    if (ok) return stdout;
    if (!isMissing) return undefined;
  }
  throw new Failure('There is no zenity or kdialog to ask with', 'run claudebar rename in a terminal');
}
