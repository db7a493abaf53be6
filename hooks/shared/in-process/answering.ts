// Answers for an agent with a plugin. The plugin runs a hook that waits, passes its reply on to the agent, and
// leaves a receipt with what the agent made of it.
import { rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { type Answer, capabilitiesSchema, type Delivery } from '../../../core/model/answer.ts';
import type { AnswerRoute } from '../../../core/store/answer-routes.ts';
import { handOverReply } from '../../../core/store/replies.ts';
import { requestFile } from '../../../core/store/requests.ts';
import { parseJson, readText } from '../../../core/system/files.ts';
import { pollFor } from '../../../core/system/poll.ts';
import type { System } from '../../../core/system/system.ts';
import type { Answerer, HookCall, RouteDraft } from '../../agent.ts';
import type { Reply } from './waiting-hook.ts';

const RECEIPT_WITHIN_MS = 5000;

export function routeMessage({ payload }: HookCall): RouteDraft | undefined {
  const { data } = z.object({ capabilities: capabilitiesSchema() }).safeParse(payload);
  return data && { capabilities: data.capabilities, files: [] };
}

export const pluginAnswerer: Answerer = { deliver };

async function deliver(id: string, _route: AnswerRoute, answer: Answer, system: System): Promise<Delivery> {
  const reply: Reply = { answer, receipt: requestFile(system.paths, id, 'receipt') };
  if (!(await handOverReply(id, reply, system))) return 'unreachable';
  const schema = z.object({ version: z.literal(1), delivery: z.enum(['taken', 'late', 'unreachable']) });
  const receipt = await pollFor(
    () => parseJson(readText(reply.receipt) ?? '', schema),
    RECEIPT_WITHIN_MS,
    system,
  );
  rmSync(reply.receipt, { force: true });
  return receipt?.delivery ?? 'unconfirmed';
}
