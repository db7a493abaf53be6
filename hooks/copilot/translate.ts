import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import { type Ask, type HookRecord, type SessionEvent, UNNAMED_CALL } from '../../core/model/events.ts';
import { findNearestProgram } from '../../core/system/processes.ts';
import type { System } from '../../core/system/system.ts';
import type { HookCall } from '../agent.ts';
import { approvalOf, askToRun, textRequest } from '../shared/requests/content.ts';
import { firedAt, readSessionInfo } from '../shared/session-info.ts';
import { copilotHome, logOf } from './files.ts';

/** A notification does not say whether a subagent asks, so its request must not begin a turn of the main agent. */
export const UNNAMED_ACTOR = '?';

const COMMAND_PREFIX = 'Run command: ';
/** The prompt that Copilot sends itself when a background agent is done. */
const OWN_PROMPT = /^\s*<system_notification>/;

const payloadSchema = lazy(() => {
  const text = lenient(z.string());
  return z.object({
    sessionId: z.string(),
    hook_event_name: text,
    timestamp: lenient(z.number()),
    cwd: text,
    agentId: text,
    source: text,
    prompt: text,
    notification_type: text,
    message: text,
  });
});

type Payload = z.infer<ReturnType<typeof payloadSchema>>;

export function translateCopilot(
  { payload, at, parentPid, argument }: HookCall,
  system: System,
): HookRecord | undefined {
  if (isFromVsCode(payload)) return undefined;
  const { data } = payloadSchema().safeParse(payload);
  if (!data?.sessionId) throw new Error('the payload names no session');
  // A subagent reports under an id of its own. Its parent's log has all that the board needs of it.
  const event = data.agentId ? undefined : eventFor(argument ?? data.hook_event_name, data, at);
  if (!event) return undefined;
  const configDir = copilotHome(system);
  const info = readSessionInfo(findNearestProgram(parentPid, system.findProcesses), data.cwd, system);
  return {
    id: data.sessionId,
    event,
    info: { ...info, configDir, transcript: logOf(configDir, data.sessionId) },
  };
}

/** VS Code's chat runs the same hook files, and gives the time as text. Its sessions have no log here. */
function isFromVsCode(payload: unknown): boolean {
  return payload instanceof Object && 'timestamp' in payload && typeof payload.timestamp === 'string';
}

function eventFor(name: string | undefined, payload: Payload, at: number): SessionEvent | undefined {
  const { source, prompt = '', timestamp } = payload;
  switch (name) {
    case 'sessionStart':
      return { type: 'started', at: firedAt(at, timestamp), replaces: false, isResumed: source === 'resume' };
    case 'userPromptSubmitted':
      return OWN_PROMPT.test(prompt)
        ? { type: 'woke', at, returned: null }
        : { type: 'prompted', at, prompt: excerpt(prompt) };
    case 'notification': {
      const ask = askFor(payload);
      return ask && { type: 'asked', at: firedAt(at, timestamp), actor: UNNAMED_ACTOR, ask, reminder: false };
    }
    case 'agentStop':
      return { type: 'finished', at, background: null };
    case 'sessionEnd':
      return { type: 'ended', at };
    default:
      return undefined;
  }
}

/** What the notification says of a request. The log follows with the whole of it. */
function askFor({ notification_type: kind, message = '' }: Payload): Ask | undefined {
  if (kind === 'elicitation_dialog') return { reason: 'question', call: UNNAMED_CALL, detail: null };
  if (kind !== 'permission_prompt') return undefined;
  return message.startsWith(COMMAND_PREFIX)
    ? askToRun(UNNAMED_CALL, message.slice(COMMAND_PREFIX.length))
    : approvalOf(UNNAMED_CALL, message, textRequest('tool', message));
}
