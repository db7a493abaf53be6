// The command that opens an ended session's conversation again, and what can stand in its way.
import { Failure } from '../../core/base/errors.ts';
import { shellQuote } from '../../core/base/shell-quote.ts';
import { oneLine } from '../../core/base/text.ts';
import type { LaunchFacts } from '../../core/model/known-session.ts';
import type { Session } from '../../core/model/session.ts';
import { statOf } from '../../core/system/files.ts';
import { withTilde } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';
import { isAgentName, PERMISSION_RESETS, RESUMERS, SETUPS } from '../../hooks/agents.ts';
import type { Launch } from '../focus/terminal.ts';

/** Throws if the conversation cannot be opened. */
export function launchFor(
  { agent, id, alias, project }: Session,
  facts: LaunchFacts | undefined,
  system: System,
): Launch {
  const { userHome } = system.paths;
  if (!facts || !isAgentName(agent)) throw new Failure('this release does not know its agent');
  const { cwd, transcript, configEnv } = facts;
  const gone = (what: string, file: string): Failure =>
    new Failure(`its ${what} ${withTilde(file, userHome)} is gone; resume --forget takes it off the list`);
  if (!statOf(cwd)?.isDirectory()) throw gone('folder', cwd);
  if (transcript && !statOf(transcript)) throw gone('transcript', transcript);

  const { command, variables } = RESUMERS[agent];
  // The new terminal's shell may set a variable that the session did not have.
  const unset = variables.flatMap((name) => (configEnv[name] === null ? ['-u', name] : []));
  const set = variables.flatMap((name) => (configEnv[name] ? [`${name}=${configEnv[name]}`] : []));
  const reset = PERMISSION_RESETS[agent]?.(facts, system) ?? [];
  // `env` also bypasses a shell alias, which could add a flag that skips permissions.
  return {
    dir: cwd,
    name: oneLine(alias ?? project),
    argv: ['env', ...unset, ...set, ...command(id), ...reset],
  };
}

export function cautionFor({ agent }: Session): string | undefined {
  if (!isAgentName(agent) || !RESUMERS[agent].keepsPermissions) return undefined;
  return `${SETUPS[agent].label} keeps a conversation's permissions, so one that skipped them still does.`;
}

export function commandLineOf({ dir, argv }: Launch): string {
  return `cd ${shellQuote(dir)} && ${argv.map(shellQuote).join(' ')}`;
}
