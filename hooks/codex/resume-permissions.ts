// Codex saves a conversation's permissions with it, and `codex resume` restores them. So a session that was begun
// with a flag such as --yolo would come back without approvals or a sandbox, unless the command says otherwise.
import * as z from 'zod/mini';
import { lenient } from '../../core/base/lenient.ts';
import { memoryCache } from '../../core/system/cache.ts';
import { parseJson } from '../../core/system/files.ts';
import { type LineReducer, tailFile } from '../../core/system/tail.ts';
import type { PermissionReset } from '../agent.ts';
import { resolveDir } from '../shared/session-info.ts';
import { readCodexConfig } from './config-files.ts';

/** What a conversation's last settings go without. */
interface Skipped {
  approvals: boolean;
  sandbox: boolean;
}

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

const SKIPPED: LineReducer<Skipped> = {
  name: 'skipped permissions',
  empty: { approvals: false, sandbox: false },
  fold: (earlier, lines) => lines.map(skippedIn).findLast(Boolean) ?? earlier,
  // The part of a long rollout that is not read may have turned both off.
  afterGap: () => ({ approvals: true, sandbox: true }),
};

/** Only the user's own config file may keep approvals or the sandbox off. */
export const resetCodexPermissions: PermissionReset = ({ transcript, configEnv }, system) => {
  const skipped = tailFile(transcript, SKIPPED, memoryCache());
  const home = resolveDir(configEnv.CODEX_HOME ?? undefined, '~/.codex', system);
  const { approval_policy: approvals = 'on-request', sandbox_mode: sandbox = 'workspace-write' } =
    readCodexConfig(`${home}/config.toml`, system).values ?? {};
  return [
    ...(skipped.approvals && approvals !== NO_APPROVALS ? ['--ask-for-approval', approvals] : []),
    ...(skipped.sandbox && sandbox !== NO_SANDBOX ? ['--sandbox', sandbox] : []),
  ];
};
