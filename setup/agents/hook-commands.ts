// The command in a hook entry: what install writes, and what it does with one that is already there.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { shellQuote } from '../../core/base/shell-quote.ts';
import { type Paths, pathsFor } from '../../core/system/paths.ts';
import { type AgentName, hookReplyFor, SETUPS } from '../../hooks/agents.ts';
import { launcherIn, launcherWord } from '../program/launcher-path.ts';

export type CommandTest = (command: string) => boolean;

/**
 * `program` is the launcher as a shell word. Where the settings exist without the launcher, as with synced
 * dotfiles, the command only reads its input: an agent reports an error for a hook that leaves it unread.
 */
export function commandFor(program: string, agent: string, argument?: string): string {
  const reply = hookReplyFor(agent);
  const withoutLauncher = `${reply ? `printf %s ${shellQuote(reply)} && ` : ''}exec cat >/dev/null`;
  return `[ ! -x ${program} ] && ${withoutLauncher} || ${program} hook ${agent}${argument ? ` ${argument}` : ''}`;
}

/** Recognises claudebar's hook commands for an agent, from any release and any home. */
export function isHookOf(agent: string): CommandTest {
  return (command) => new RegExp(`/bin/claudebar['"]? hook ${agent}( \\w+)?$`).test(command);
}

/** Recognises the commands that run this install's hook, in whichever way they name the launcher. */
export function runsHookOf(agent: string, paths: Paths): CommandTest {
  return (command) => isHookOf(agent)(command) && launcherIn(command, paths) === paths.launcher;
}

export interface CommandRules {
  /** The launcher, as new entries name it. */
  program: string;
  /** Recognises the entries that this install may change or remove. */
  isOurs: CommandTest;
  /** Recognises those of them that must keep their text. */
  isSettled: CommandTest;
}

/** `commands` are all that the settings file has. */
export function chooseCommandRules(agent: AgentName, commands: string[], paths: Paths): CommandRules {
  const { integration } = SETUPS[agent];
  const { isReviewed = false, expandsVariables } = integration.kind === 'hooks' ? integration.format : {};
  const isOthers: CommandTest = (command) => {
    const launcher = launcherIn(command, paths);
    return launcher !== undefined && isOtherComputers(launcher, isReviewed, paths);
  };
  const isOurs: CommandTest = (command) => isHookOf(agent)(command) && !isOthers(command);
  // A computer whose entries name its home in full would run relative ones as well, and report twice.
  const hasFullPaths = commands.some(
    (command) => isHookOf(agent)(command) && isOthers(command) && isInAnotherHome(command, paths),
  );
  const relative = launcherWord(paths, expandsVariables ? '~' : undefined);
  return {
    program: hasFullPaths ? shellQuote(paths.launcher) : relative,
    isOurs,
    isSettled: isReviewed ? runsHookOf(agent, paths) : () => false,
  };
}

/**
 * Whether an entry for `launcher` must stay, because ours would not take its place on the computer that it
 * came from.
 */
function isOtherComputers(launcher: string, isReviewed: boolean, paths: Paths): boolean {
  if (launcher === paths.launcher) return false;
  const usesDefault = paths.launcher === pathsFor(paths.userHome, {}).launcher;
  if (isDefaultOfAnotherHome(launcher, paths) && (isReviewed || usesDefault)) return isReviewed;
  // A launcher that exists here is this computer's, from an install with another CLAUDEBAR_HOME.
  return !existsSync(launcher);
}

function isInAnotherHome(command: string, paths: Paths): boolean {
  return isDefaultOfAnotherHome(launcherIn(command, paths) ?? '', paths);
}

function isDefaultOfAnotherHome(launcher: string, { userHome }: Paths): boolean {
  const home = path.resolve(launcher, '../../..');
  return home !== userHome && launcher === pathsFor(home, {}).launcher;
}
