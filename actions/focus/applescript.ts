import type { CommandResult } from '../../core/system/run.ts';
import { run, type Steps } from './steps.ts';

/** What a script returns when it finds no such tab. */
export const GONE = 'gone';

/** Values travel as `argv`, never in the source. An app that is not running is not started. */
export function* tellApp(bundleId: string, body: string, ...args: string[]): Steps<CommandResult> {
  const guard = `if application id "${bundleId}" is not running then return "${GONE}"`;
  return yield* runScript(`${guard}\ntell application id "${bundleId}"\n${body}\nend tell`, ...args);
}

export function* runScript(body: string, ...args: string[]): Steps<CommandResult> {
  const result = yield* run('osascript', '-e', `on run argv\n${body}\nend run`, '--', ...args);
  return { ...result, stdout: result.stdout.trim() };
}

/** AppleScript for a command line that enters the folder `item 1 of argv` and runs the other items. */
export const COMMAND_LINE = `
  set commandLine to "cd " & quoted form of (item 1 of argv) & " &&"
  repeat with argument in rest of argv
    set commandLine to commandLine & " " & quoted form of (argument as text)
  end repeat`;

export function isDenied({ stderr }: CommandResult): boolean {
  return stderr.includes('-1743');
}

export function succeeded({ ok, stdout }: CommandResult): boolean {
  return ok && stdout !== GONE;
}

export function whyNot(result: CommandResult, app: string): string {
  if (isDenied(result)) {
    return `macOS does not let claudebar select ${app}'s tabs. Allow it for SwiftBar or xbar in System Settings, under Privacy & Security, Automation.`;
  }
  return result.ok
    ? `The session's tab is no longer open in ${app}.`
    : `${app} could not select the tab: ${result.stderr.slice(0, 150)}`;
}
