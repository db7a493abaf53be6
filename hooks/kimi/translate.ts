import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import { type Ask, type HookRecord, type SessionEvent, UNNAMED_CALL } from '../../core/model/events.ts';
import { findNearestProgram } from '../../core/system/processes.ts';
import type { System } from '../../core/system/system.ts';
import type { HookCall } from '../agent.ts';
import { askAboutPlan, askToCall, askToRun, textIn } from '../shared/requests/content.ts';
import { askToEdit, askToWrite, nameFile } from '../shared/requests/files.ts';
import { failureOf, readSessionInfo, resolveDir } from '../shared/session-info.ts';

const payloadSchema = lazy(() => {
  const text = lenient(z.string());
  const fields = z.catch(z.record(z.string(), z.unknown()), {});
  return z.object({
    hook_event_name: z.string(),
    session_id: z.string(),
    cwd: text,
    session_title: text,
    model: text,
    source: text,
    origin_kind: text,
    origin_name: text,
    prompt: text,
    id: text,
    agent_id: text,
    tool_name: text,
    tool_input: fields,
    display: fields,
    error_type: text,
    error_message: text,
  });
});

type Payload = z.infer<ReturnType<typeof payloadSchema>>;

export function kimiHome(system: System): string {
  return resolveDir(system.env.KIMI_CODE_HOME, '~/.kimi-code', system);
}

export function translateKimi({ payload, at, parentPid }: HookCall, system: System): HookRecord | undefined {
  const { data } = payloadSchema().safeParse(payload);
  if (!data?.session_id) throw new Error('the payload names no session or no event');
  const event = eventFor(data, at);
  if (!event) return undefined;
  const info = {
    ...readSessionInfo(findNearestProgram(parentPid, system.findProcesses), data.cwd, system),
    configDir: kimiHome(system),
    title: excerpt(data.session_title),
    model: excerpt(data.model) ?? undefined,
  };
  return { id: data.session_id, event, info };
}

function eventFor(payload: Payload, at: number): SessionEvent | undefined {
  const { agent_id: agent = 'main', id: call = UNNAMED_CALL } = payload;
  const actor = agent === 'main' ? null : agent;
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { type: 'started', at, replaces: false, isResumed: payload.source === 'resume' };
    case 'TurnStarted':
      return turnBegunBy(payload, at);
    case 'PermissionRequest':
      return { type: 'asked', at, actor, ask: askFor(call, payload), reminder: false, untilAnswered: true };
    case 'PermissionResult':
      return { type: 'answered', at, actor, call };
    case 'Stop':
      return { type: 'finished', at, background: null };
    case 'StopFailure':
      return failureOf(payload.error_type, payload.error_message, at);
    case 'Interrupt':
      return { type: 'interrupted', at };
    case 'SessionEnd':
      // A Kimi Code that loses its terminal sends no SessionEnd.
      return { type: 'ended', at, isCutOff: false };
    default:
      return undefined;
  }
}

function turnBegunBy(
  { origin_kind: kind = 'user', origin_name: name, prompt }: Payload,
  at: number,
): SessionEvent | undefined {
  if (name === 'subagent') return undefined;
  return kind === 'user'
    ? { type: 'prompted', at, prompt: excerpt(prompt) }
    : { type: 'woke', at, returned: null };
}

function askFor(call: string, { tool_name: tool = '', tool_input: input, display, cwd = '/' }: Payload): Ask {
  const text = (name: string): string => textIn(input, name);
  if (display.kind === 'plan_review') return askAboutPlan(call, textIn(display, 'plan'));
  if (tool === 'Bash') return askToRun(call, text('command'), text('description'));
  const file = nameFile(text('path'), cwd);
  if (tool === 'Edit') return askToEdit(call, file, input);
  if (tool === 'Write' && input.mode !== 'append') return askToWrite(call, file, text('content'));
  return askToCall(call, tool, input);
}
