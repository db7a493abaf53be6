// Codex saves a conversation's permissions with it, and `codex resume` restores them. So a session that was begun
// with a flag such as --yolo would come back without approvals or a sandbox, unless the command says otherwise.
import * as z from 'zod/mini';
import { lenient } from '../../core/base/lenient.ts';
import { parseJson, statOf } from '../../core/system/files.ts';
import { readLines } from '../../core/system/line-reader.ts';
import type { PermissionReset } from '../agent.ts';
import { readCodexConfig } from './config-files.ts';

/** What a conversation's last settings go without. */
interface Skipped {
  approvals: boolean;
  sandbox: boolean;
}

const NONE: Skipped = { approvals: false, sandbox: false };
/** The settings are written when a turn begins, so the last are as far from the end as that turn is long. */
const SEARCHED_BYTES = [2 ** 20, 2 ** 27];
const NO_APPROVALS = 'never';
const NO_SANDBOX = 'danger-full-access';

function skippedIn(line: string): Skipped | undefined {
  if (!/"type": ?"(turn_context|thread_settings_applied)"/.test(line)) return undefined;
  const typed = lenient(z.object({ type: z.string() }));
  const settings = z.object({
    approval_policy: lenient(z.string()),
    permission_profile: typed,
    sandbox_policy: typed,
  });
  const lineSchema = z.object({ payload: z.extend(settings, { thread_settings: lenient(settings) }) });
  const payload = parseJson(line, lineSchema)?.payload;
  const found = payload?.thread_settings ?? payload;
  return (
    found && {
      approvals: found.approval_policy === NO_APPROVALS,
      sandbox: found.permission_profile?.type === 'disabled' || found.sandbox_policy?.type === NO_SANDBOX,
    }
  );
}

function readSkipped(transcript: string): Skipped {
  const size = statOf(transcript)?.size ?? 0;
  for (const limit of SEARCHED_BYTES) {
    const { lines, skipped: hasMore } = readLines(transcript, 0, size, limit);
    const found = lines.map(skippedIn).findLast(Boolean);
    if (found || !hasMore) return found ?? NONE;
  }
  // The part that is not read may have turned both off.
  return { approvals: true, sandbox: true };
}

/** Only the user's own config file may keep approvals or the sandbox off. */
export const resetCodexPermissions: PermissionReset = ({ transcript, configDir }, system) => {
  const skipped = transcript ? readSkipped(transcript) : NONE;
  const { approval_policy: approvals = 'on-request', sandbox_mode: sandbox = 'workspace-write' } =
    readCodexConfig(`${configDir}/config.toml`, system).values ?? {};
  return [
    ...(skipped.approvals && approvals !== NO_APPROVALS ? ['--ask-for-approval', approvals] : []),
    ...(skipped.sandbox && sandbox !== NO_SANDBOX ? ['--sandbox', sandbox] : []),
  ];
};
