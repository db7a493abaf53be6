// Receives, in the hook, the messages that hook-sender.ts sends. A plugin already sends claudebar's own
// events, so they only need validating.
import * as z from 'zod/mini';
import { lazy } from '../../../core/base/lazy.ts';
import { lenient } from '../../../core/base/lenient.ts';
import { excerpt } from '../../../core/base/text.ts';
import { eventSchema, type HookRecord } from '../../../core/model/events.ts';
import type { System } from '../../../core/system/system.ts';
import type { HookCall } from '../../agent.ts';
import { readSessionInfo } from '../session-info.ts';

const messageSchema = lazy(() => {
  const text = lenient(z.string());
  return z.object({
    id: z.string(),
    pid: z.number(),
    event: eventSchema(),
    cwd: text,
    title: text,
    model: text,
    contextPercent: lenient(z.number()),
    unattended: lenient(z.boolean()),
  });
});

export function translateMessage({ payload }: HookCall, system: System): HookRecord {
  const { data } = messageSchema().safeParse(payload);
  if (!data) throw new Error('the payload is not a message from the plugin');
  const { id, pid, event, cwd, title, model, contextPercent, unattended } = data;
  const launch = unattended ? 'unattended' : 'attended';
  const info = {
    ...readSessionInfo(pid, cwd, system),
    launch,
    title: excerpt(title),
    model: excerpt(model) ?? undefined,
    contextPercent,
  } as const;
  return { id, event, info };
}

export function probeMessage(id: string): unknown {
  return { id, pid: process.pid, event: { type: 'ended', at: Date.now() } };
}
