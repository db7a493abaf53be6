// Decides whether Claude Code's hook may wait for an answer. It may only while the dialog is on screen: for some
// askers, a hook that waits holds the dialog back or hangs the run.
import * as z from 'zod/mini';
import { lazy } from '../../../core/base/lazy.ts';
import { lenient } from '../../../core/base/lenient.ts';
import type { Capabilities } from '../../../core/model/answer.ts';
import type { HookRecord, SessionInfo } from '../../../core/model/events.ts';
import { isBlocking } from '../../../core/model/evidence.ts';
import { readJson } from '../../../core/system/files.ts';
import { pollFor } from '../../../core/system/poll.ts';
import type { System } from '../../../core/system/system.ts';
import { type HookCall, type RouteDraft, WAIT_ARGUMENT } from '../../agent.ts';
import { exactQuestions } from '../../shared/requests/questions.ts';
import { hasRegistryStatus, readOwnEntry, registryFile } from '../registry.ts';
import { subagentTranscript } from '../transcript.ts';
import type { RouteDetails } from './decision.ts';
import { ACCEPT_EDITS, grantsIn } from './suggestions.ts';

/** The registry reports a dialog within 250 ms of its hook. */
const DIALOG_WITHIN_MS = 1000;

const payloadSchema = lazy(() =>
  z.object({
    hook_event_name: z.literal('PermissionRequest'),
    tool_input: z.catch(z.record(z.string(), z.unknown()), {}),
    permission_suggestions: lenient(z.array(z.unknown())),
  }),
);

export async function routeClaude(
  { payload, argument }: HookCall,
  { event, info }: HookRecord,
  system: System,
): Promise<RouteDraft | undefined> {
  const { data } = payloadSchema().safeParse(payload);
  const { transcript: main, configDir, pid } = info;
  if (!data || argument !== WAIT_ARGUMENT || event.type !== 'asked' || !main || !configDir) return undefined;
  const { actor, ask } = event;
  const transcript = actor ? subagentTranscript(main, actor) : main;
  if (actor && !isInForeground(transcript)) return undefined;
  const isQuestion = ask.reason === 'question';
  if (isQuestion && !exactQuestions(data.tool_input.questions)) return undefined;
  // A subagent's dialog may be held back behind one that was open before.
  const since = actor ? event.at - DIALOG_WITHIN_MS : 0;
  if (!(await isDialogShown(info, configDir, since, system))) return undefined;

  const isPlan = ask.reason === 'plan';
  const { grants, updates } = grantsIn(isPlan ? [ACCEPT_EDITS] : (data.permission_suggestions ?? []), info);
  const capabilities: Capabilities = { grants, deny: 'withReason', takesText: true };
  const details: RouteDetails = {
    configDir,
    pid,
    transcript,
    isSubagent: actor !== null,
    call: ask.call,
    isPlan,
    updates,
    questionInput: isQuestion ? data.tool_input : undefined,
  };
  return { capabilities, details, files: [registryFile(configDir, pid), transcript] };
}

/** Both kinds of subagent send the same payload. Only a file beside the transcript tells them apart. */
function isInForeground(transcript: string): boolean {
  const schema = z.object({ requestShape: z.literal('foreground') });
  return typeof readJson(transcript.replace(/\.jsonl$/, '.meta.json'), schema) === 'object';
}

async function isDialogShown(
  { pid, launch }: SessionInfo,
  configDir: string,
  since: number,
  system: System,
): Promise<boolean> {
  // Any other entry point is a script or an app, in which a waiting hook has not been tried.
  if ((system.env.CLAUDE_CODE_ENTRYPOINT ?? 'cli') !== 'cli') return false;
  const entry = readOwnEntry(configDir, pid);
  // Only recent releases set this variable.
  if (!entry) return system.env.CLAUDE_CODE_SESSION_ATTENDED === '1';
  // A `-p` run can inherit the entry point, and then only the registry tells it from a `--bg` session.
  if (entry.launch !== launch || (entry.version && !hasRegistryStatus(entry.version))) return false;
  const reportsDialog = (): boolean => {
    const status = readOwnEntry(configDir, pid)?.status;
    return Boolean(status && isBlocking(status) && status.at >= since);
  };
  return (await pollFor(reportsDialog, DIALOG_WITHIN_MS, system)) ?? false;
}
