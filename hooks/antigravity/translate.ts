// Experimental: written from third parties' descriptions of the hooks, and never run against the real CLI.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import type { HookRecord, SessionEvent } from '../../core/model/events.ts';
import { findNearestProgram } from '../../core/system/processes.ts';
import type { System } from '../../core/system/system.ts';
import type { HookCall } from '../agent.ts';
import { failureReason, readSessionInfo } from '../shared/session-info.ts';

const payloadSchema = lazy(() => {
  const text = lenient(z.string());
  return z.object({
    conversationId: z.string(),
    hookEventName: text,
    cwd: text,
    modelName: text,
    terminationReason: text,
    error: text,
    workspacePaths: lenient(z.array(z.string())),
    fullyIdle: lenient(z.boolean()),
  });
});

type Payload = z.infer<ReturnType<typeof payloadSchema>>;

export function translateAntigravity(
  { payload, at, parentPid, argument }: HookCall,
  system: System,
): HookRecord | undefined {
  const { data } = payloadSchema().safeParse(payload);
  if (!data?.conversationId) throw new Error('the payload names no conversation');
  // Only some releases name the event in the payload.
  const event = eventFor(argument ?? data.hookEventName, data, at);
  if (!event) return undefined;
  const info = readSessionInfo(
    findNearestProgram(parentPid, system.findProcesses),
    data.workspacePaths?.[0] ?? data.cwd,
    system,
  );
  return { id: data.conversationId, event, info: { ...info, model: excerpt(data.modelName) ?? undefined } };
}

function eventFor(
  name: string | undefined,
  { terminationReason = '', error, fullyIdle }: Payload,
  at: number,
): SessionEvent | undefined {
  if (name === 'SessionStart') return { type: 'started', at, replaces: false };
  if (name === 'PreInvocation') return { type: 'woke', at, returned: null };
  if (name !== 'Stop') return undefined;
  if (/CANCEL/i.test(terminationReason)) return { type: 'interrupted', at };
  if (error || /ERROR/i.test(terminationReason)) {
    const detail = excerpt(error || terminationReason);
    return { type: 'failed', at, reason: failureReason(detail ?? ''), detail };
  }
  return {
    type: 'finished',
    at,
    background: { agents: fullyIdle === false ? ['background work'] : [], shells: 0 },
  };
}
