import { Failure } from '../core/base/errors.ts';
import { oneLine } from '../core/base/text.ts';
import type { Command } from '../core/system/run.ts';
import type { System } from '../core/system/system.ts';

const DIALOG_TIMEOUT_MS = 5 * 60_000;
const DIALOG_SCRIPT = `on run argv
activate
return text returned of (display dialog (item 1 of argv) default answer (item 2 of argv) with title "claudebar")
end run`;

// Both programs read backslash escapes in a question, and take one character as the mark of a shortcut key.
const forZenity = (question: string): string => question.replace(/[\\_]/g, '$&$&');
const forKdialog = (question: string): string => question.replace(/[\\&]/g, '$&$&');

/**
 * Asks for a line of text in a desktop dialog. Returns undefined if the user cancels or never answers. The
 * question's first line must be our own, since kdialog takes a text with a tag in that line for HTML.
 */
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
          [
            'zenity',
            '--entry',
            '--title=claudebar',
            `--text=${forZenity(question)}`,
            `--entry-text=${suggestion}`,
          ],
          ['kdialog', '--title=claudebar', `--inputbox=${forKdialog(question)}`, '--', suggestion],
        ];
  for (const argv of dialogs) {
    const { ok, stdout, isMissing } = await run({ argv, timeoutMs: DIALOG_TIMEOUT_MS });
    if (ok) return stdout;
    if (!isMissing) return undefined;
  }
  throw new Failure('There is no zenity or kdialog to ask with', 'install one, or use the live board');
}
