// Codex hides its dialog while a hook waits, so its requests are answered through its daemon instead.
import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { lazy } from '../../../core/base/lazy.ts';
import { lenient } from '../../../core/base/lenient.ts';
import type { HookRecord } from '../../../core/model/events.ts';
import type { HookCall, RouteDraft } from '../../agent.ts';
import { exactQuestions } from '../../shared/requests/questions.ts';
import { socketIn } from '../client.ts';

const payloadSchema = lazy(() =>
  z.object({
    turn_id: z.string(),
    tool_name: z.enum(['Bash', 'apply_patch', 'request_user_input']),
    tool_use_id: lenient(z.string()),
    tool_input: z.record(z.string(), z.unknown()),
  }),
);

export const detailsSchema = lazy(() =>
  z.object({
    configDir: z.string(),
    rollout: z.nullable(z.string()),
    threadId: z.string(),
    turnId: z.string(),
    tool: payloadSchema().shape.tool_name,
    command: z.optional(z.string()),
    /** When the hook began, which is before the daemon's request does. */
    askedAt: z.number(),
    /** The call's id. Only a question's hook has it, and for the others the daemon is asked. */
    itemId: z.optional(z.string()),
    /** The daemon's own id for its request, once that is known. */
    requestId: z.optional(z.union([z.number(), z.string()])),
  }),
);

export type RouteDetails = z.infer<ReturnType<typeof detailsSchema>>;

export function rulesFileIn(configDir: string): string {
  return `${configDir}/rules/default.rules`;
}

export function routeCodex({ payload }: HookCall, { id, event, info }: HookRecord): RouteDraft | undefined {
  const { data } = payloadSchema().safeParse(payload);
  const { configDir, transcript: rollout } = info;
  // If another client answers for a subagent, the terminal keeps a dialog that no longer does anything.
  if (!data || event.type !== 'asked' || event.actor !== null) return undefined;
  if (!configDir || !existsSync(socketIn(configDir))) return undefined;
  const { turn_id: turnId, tool_name: tool, tool_use_id: itemId, tool_input: input } = data;
  if (tool === 'request_user_input' && !exactQuestions(input.questions)) return undefined;
  const command = tool === 'Bash' && typeof input.command === 'string' ? input.command : undefined;
  const details: RouteDetails = {
    configDir,
    rollout,
    threadId: id,
    turnId,
    tool,
    command,
    itemId,
    askedAt: event.at,
  };
  return { capabilities: null, details };
}
