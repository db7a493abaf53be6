// Experimental: written from Cursor's documentation, and never run against Cursor.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import type { HookRecord, SessionEvent } from '../../core/model/events.ts';
import { findNearestProgram } from '../../core/system/processes.ts';
import type { System } from '../../core/system/system.ts';
import type { HookCall } from '../agent.ts';
import { failureOf, readSessionInfo } from '../shared/session-info.ts';

const payloadSchema = lazy(() => {
  const text = lenient(z.string());
  return z.object({
    hook_event_name: z.string(),
    conversation_id: z.string(),
    workspace_roots: lenient(z.array(z.string())),
    transcript_path: text,
    model: text,
    prompt: text,
    status: text,
    error_message: text,
  });
});

type Payload = z.infer<ReturnType<typeof payloadSchema>>;

export function translateCursor(
  { payload, at, parentPid }: HookCall,
  system: System,
): HookRecord | undefined {
  const { data } = payloadSchema().safeParse(payload);
  if (!data?.conversation_id) throw new Error('the payload names no conversation or no event');
  const event = eventFor(data, at);
  if (!event) return undefined;
  const pid = findNearestProgram(parentPid, system.findProcesses);
  const info = {
    // The hook itself runs in ~/.cursor.
    ...readSessionInfo(pid, data.workspace_roots?.[0], system),
    // The editor has the variables of any terminal that it was started from.
    ...(isEditor(pid, system) && { editor: 'cursor', terminal: {} }),
    transcript: data.transcript_path ?? null,
    // `default` stands for any model that Cursor chooses.
    model: (data.model !== 'default' && excerpt(data.model)) || undefined,
  };
  return { id: data.conversation_id, event, info };
}

/** The editor and Cursor's CLI send the same payloads. */
function isEditor(pid: number, { findProcesses, commandLine }: System): boolean {
  if (commandLine(pid).some((word) => word.includes('cursor-agent'))) return false;
  const running = findProcesses([pid]).get(pid);
  return !running?.hasTerminal || /^cursor$|Cursor Helper/.test(running.name);
}

function eventFor(payload: Payload, at: number): SessionEvent | undefined {
  switch (payload.hook_event_name) {
    case 'sessionStart':
      // Cursor does not wait for this hook, so a start could be dated after the first prompt, and end its turn.
      return { type: 'noted', at };
    case 'beforeSubmitPrompt':
      return { type: 'prompted', at, prompt: excerpt(payload.prompt) };
    case 'stop':
      return turnEndOf(payload.status, payload.error_message, at);
    case 'sessionEnd':
      return { type: 'ended', at };
    default:
      return undefined;
  }
}

export function turnEndOf(status: string | undefined, error: string | undefined, at: number): SessionEvent {
  if (status === 'aborted') return { type: 'interrupted', at };
  return status === 'error' ? failureOf(undefined, error, at) : { type: 'finished', at, background: null };
}
