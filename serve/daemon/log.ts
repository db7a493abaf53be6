// Where the daemon reports a failure: in the log that doctor reads and, for `serve`, on its output too.
import { existsSync } from 'node:fs';
import { codeOf, messageOf } from '../../core/base/errors.ts';
import { oneLine } from '../../core/base/text.ts';
import { logFailure } from '../../core/store/failure-log.ts';
import type { System } from '../../core/system/system.ts';
import type { Role } from './role.ts';

export const DAEMON_SOURCE = 'daemon';
/** A failure that goes on is logged this seldom, since the daemon meets it at every read. */
const REPEAT_AFTER_MS = 3_600_000;

export function openFailureLog(system: System, role: Role): (error: unknown, source?: string) => void {
  let last = { kind: '', at: 0 };
  return (error, source = DAEMON_SOURCE) => {
    // A system error is recognised by its code, since its message may name a different file each time.
    const kind = codeOf(error) ?? messageOf(error);
    if (kind === last.kind && system.ticks() - last.at < REPEAT_AFTER_MS) return;
    last = { kind, at: system.ticks() };
    if (role.kind === 'serve') role.write(`${oneLine(messageOf(error))}\n`);
    // Logging would create a home that has just been deleted.
    if (existsSync(system.paths.launcher)) logFailure(system.paths, source, error, system.now());
  };
}
