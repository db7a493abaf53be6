// Hands an answer to Claude Code's waiting hook, and watches for the sign that it counted.
import type { Answer, Delivery } from '../../../core/model/answer.ts';
import type { AnswerRoute } from '../../../core/store/answer-routes.ts';
import { handOverReply } from '../../../core/store/replies.ts';
import { memoryCache } from '../../../core/system/cache.ts';
import { followLines } from '../../../core/system/line-reader.ts';
import { pollFor } from '../../../core/system/poll.ts';
import type { System } from '../../../core/system/system.ts';
import type { Answerer } from '../../agent.ts';
import { readOwnEntry } from '../registry.ts';
import { readTranscriptSummary } from '../transcript.ts';
import { detailsSchema, hookOutputFor, type RouteDetails } from './decision.ts';
import { type SentDecision, verdictOn } from './verdict.ts';

/** A dialog closes within a second of the decision, even on a busy machine. */
const CLOSES_WITHIN_MS = 5000;
/** How long the transcript may take after that to say why. */
const PROOF_WITHIN_MS = { allow: 1000, deny: 5000 };

export const claudeAnswerer: Answerer = { deliver };

async function deliver(id: string, route: AnswerRoute, answer: Answer, system: System): Promise<Delivery> {
  const details = detailsSchema().parse(route.details);
  const readNewLines = followLines(details.transcript);
  const behavior = answer.verb === 'deny' ? 'deny' : 'allow';
  const sent: SentDecision = { behavior, callIds: readUndecidedIds(details), at: system.now() };
  if (!(await handOverReply(id, hookOutputFor(answer, details), system))) return 'unreachable';

  const look = (): ReturnType<typeof verdictOn> =>
    verdictOn(sent, readNewLines(), readOwnEntry(details.configDir, details.pid)?.status);
  const first = await pollFor(look, CLOSES_WITHIN_MS, system);
  if (first !== 'closed') return first ?? 'unconfirmed';
  const lookForProof = (): Delivery | undefined => {
    const verdict = look();
    return verdict === 'closed' ? undefined : verdict;
  };
  const proven = await pollFor(lookForProof, PROOF_WITHIN_MS[behavior], system);
  if (proven) return proven;
  // A deny that counts is in the transcript at once, so the turn has gone on with the terminal's answer.
  if (answer.verb === 'deny') return 'late';
  return answer.verb === 'choose' ? 'unconfirmed' : 'running';
}

function readUndecidedIds({ transcript, isSubagent, call }: RouteDetails): string[] {
  const { calls } = readTranscriptSummary(transcript, memoryCache(), isSubagent);
  return calls.filter(({ ask, decided }) => !decided && ask.call === call).map(({ id }) => id);
}
