// Tells from Claude Code's own files whether a hook's decision counted. The hook is never told: a late decision is
// ignored in silence.
import * as z from 'zod/mini';
import { lazy } from '../../../core/base/lazy.ts';
import { type AgentStatus, isBlocking } from '../../../core/model/evidence.ts';
import { parseJson } from '../../../core/system/files.ts';
import { parseLine } from '../transcript-lines.ts';

/** This line is written only for a decision that counted: at once for a deny, and after the tool for an allow. */
const proofSchema = lazy(() =>
  z.object({
    attachment: z.object({
      type: z.literal('hook_permission_decision'),
      decision: z.string(),
      toolUseID: z.string(),
    }),
  }),
);

export interface SentDecision {
  behavior: 'allow' | 'deny';
  at: number;
  /** The ids of the undecided calls that fit the request. If the transcript shows none, any call counts. */
  callIds: string[];
}

/**
 * `lines` are the transcript's since the decision was sent. `closed` means that the turn has gone on since then, but
 * not yet by whose answer.
 */
export function verdictOn(
  { behavior, at, callIds }: SentDecision,
  lines: string[],
  status: AgentStatus | null | undefined,
): 'taken' | 'late' | 'closed' | undefined {
  const isOurs = (id: string | undefined): boolean =>
    id !== undefined && (callIds.length === 0 || callIds.includes(id));
  const proofs = lines.flatMap((line) => parseJson(line, proofSchema())?.attachment ?? []);
  if (proofs.some(({ decision, toolUseID }) => decision === behavior && isOurs(toolUseID))) return 'taken';

  const parsed = lines.flatMap((line) => parseLine(line) ?? []);
  const blocks = parsed.flatMap((line) =>
    line.type === 'user' && typeof line.message.content !== 'string' ? line.message.content : [],
  );
  if (blocks.some((block) => isOurs(block.tool_use_id))) return 'late';

  const starts = parsed.flatMap((line) =>
    line.type === 'call-started' && isOurs(line.toolUseId) ? Date.parse(line.timestamp) : [],
  );
  if (behavior === 'deny' && starts.length > 0) return 'late';
  const closings = status && !isBlocking(status) ? [...starts, status.at] : starts;
  if (closings.some((closedAt) => closedAt < at)) return 'late';
  return starts.length > 0 || status?.phase === 'busy' ? 'closed' : undefined;
}
