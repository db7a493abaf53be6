import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import type { HookRecord, SessionEvent } from '../../core/model/events.ts';
import { lastWordsOf } from '../../core/model/last-words.ts';
import { findNearestProgram } from '../../core/system/processes.ts';
import type { System } from '../../core/system/system.ts';
import type { HookCall } from '../agent.ts';
import { readSessionInfo } from '../shared/session-info.ts';
import { askFor, callFor, dialogSchema } from './requests.ts';

export const GEMINI_TOOL_RESULT = 'AfterTool';

const NO_REPLY = '[no response text]';

const payloadSchema = lazy(() => {
  const text = lenient(z.string());
  return z.object({
    hook_event_name: z.string(),
    session_id: z.string(),
    cwd: text,
    transcript_path: text,
    source: text,
    prompt: text,
    prompt_response: text,
    notification_type: text,
    tool_name: text,
    tool_input: lenient(z.object({ command: text })),
    details: lenient(dialogSchema()),
  });
});

type Payload = z.infer<ReturnType<typeof payloadSchema>>;

export function translateGemini(
  { payload, at, parentPid }: HookCall,
  system: System,
): HookRecord | undefined {
  const { data } = payloadSchema().safeParse(payload);
  if (!data?.session_id) throw new Error('the payload names no session or no event');
  const event = eventFor(data, at);
  if (!event) return undefined;
  const info = readSessionInfo(findNearestProgram(parentPid, system.findProcesses), data.cwd, system);
  // A tool event may come from a subagent without saying so, and would then name the wrong transcript.
  const isAboutTool = event.type === 'asked' || event.type === 'answered';
  return {
    id: data.session_id,
    event,
    info: { ...info, transcript: (!isAboutTool && data.transcript_path) || null },
  };
}

function eventFor(payload: Payload, at: number): SessionEvent | undefined {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return {
        type: 'started',
        at,
        replaces: payload.source !== 'startup',
        isResumed: payload.source === 'resume',
      };
    case 'BeforeAgent':
      return { type: 'prompted', at, prompt: excerpt(payload.prompt) };
    case 'Notification':
      if (payload.notification_type !== 'ToolPermission') return undefined;
      return { type: 'asked', at, actor: null, ask: askFor(payload.details ?? {}), reminder: false };
    case GEMINI_TOOL_RESULT: {
      const command = payload.tool_name === 'run_shell_command' ? payload.tool_input?.command : undefined;
      return { type: 'answered', at, actor: null, call: callFor(command) };
    }
    case 'AfterAgent': {
      const reply = payload.prompt_response === NO_REPLY ? undefined : payload.prompt_response;
      return { type: 'finished', at, background: null, lastWords: lastWordsOf(reply) };
    }
    case 'SessionEnd':
      return { type: 'ended', at };
    default:
      return undefined;
  }
}
