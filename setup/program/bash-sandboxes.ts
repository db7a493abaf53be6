// Keeps the Bash claudebar's sandboxes reporting. At each start, its kit links ~/.claude/hooks into the
// sandbox and copies the host's hook entries over the sandbox's own. claudebar is not installed in there, so
// the host's settings must go on naming the Bash hook.
import { statOf } from '../../core/system/files.ts';
import type { Paths } from '../../core/system/paths.ts';
import type { HookFormat } from '../../hooks/agent.ts';
import type { CommandTest } from '../agents/hook-commands.ts';
import { eventsWith, withHooks } from '../agents/json-hooks.ts';
import { launcherWord } from './launcher-path.ts';

const SCRIPT = '.claude/hooks/claude-notify.sh';
const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'Notification', 'Stop', 'SessionEnd'];
const AFTER_LAUNCHER = ` ] && [ -f ~/${SCRIPT} ] && exec bash ~/${SCRIPT} || exec cat >/dev/null`;

/** Recognises our entries that run the Bash hook, which they do only where there is no launcher. */
export const isBashFallback: CommandTest = (command) =>
  command.startsWith('[ ! -x ') && command.endsWith(AFTER_LAUNCHER);

/** Recognises a hook of the user's that runs the Bash hook. */
export const runsBashHook: CommandTest = (command) =>
  command.includes('claude-notify.sh') && !isBashFallback(command);

function hasBashHookScript({ userHome }: Paths): boolean {
  return statOf(`${userHome}/${SCRIPT}`) !== undefined;
}

/**
 * Adds an entry for each of the Bash hook's events, unless a hook of the user's still runs it there. Once the
 * script is gone, the entries are removed.
 */
export function withBashFallback(text: string, format: HookFormat, file: string, paths: Paths): string {
  const command = `[ ! -x ${launcherWord(paths)}${AFTER_LAUNCHER}`;
  const covered = eventsWith(text, runsBashHook, format);
  const events = hasBashHookScript(paths) ? EVENTS : [];
  const wanted = new Map(
    events
      .filter((event) => !covered.includes(event))
      .map((event) => [event, { hooks: [{ type: 'command', command }] }]),
  );
  return withHooks(text, { format, wanted, isOurs: isBashFallback, emptyKeys: [] }, file);
}
