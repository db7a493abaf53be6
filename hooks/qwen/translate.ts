import path from 'node:path';
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import {
  type HookRecord,
  type SessionEvent,
  type SessionInfo,
  UNNAMED_CALL,
} from '../../core/model/events.ts';
import { lastWordsOf } from '../../core/model/last-words.ts';
import { readJson, statOf } from '../../core/system/files.ts';
import { findNearestProgram } from '../../core/system/processes.ts';
import type { System } from '../../core/system/system.ts';
import type { HookCall, ToolEvent } from '../agent.ts';
import { failureOf, firedAt, readSessionInfo, resolveDir } from '../shared/session-info.ts';
import { askFor } from './requests.ts';

/** PreToolUse comes after an approval, and an empty prompt after each batch of tools. */
export const TOOL_EVENTS: ToolEvent[] = [
  { name: 'PreToolUse' },
  { name: 'UserPromptSubmit', ending: '"prompt":""}' },
];

const payloadSchema = lazy(() => {
  const text = lenient(z.string());
  return z.object({
    hook_event_name: z.string(),
    session_id: z.string(),
    timestamp: text,
    cwd: text,
    transcript_path: text,
    agent_id: text,
    model: text,
    source: text,
    prompt: text,
    submitted_prompt: text,
    notification_type: text,
    tool_name: text,
    tool_input: z.catch(z.record(z.string(), z.unknown()), {}),
    last_assistant_message: text,
    context_usage: lenient(z.number()),
    background_tasks: lenient(z.array(z.object({ id: z.string(), status: text }))),
    error: text,
    error_details: text,
  });
});

type Payload = z.infer<ReturnType<typeof payloadSchema>>;

export function qwenHome(system: System): string {
  return resolveDir(system.env.QWEN_HOME, '~/.qwen', system);
}

export function translateQwen({ payload, at, parentPid }: HookCall, system: System): HookRecord | undefined {
  const { data } = payloadSchema().safeParse(payload);
  if (!data?.session_id) throw new Error('the payload names no session or no event');
  const event = eventFor(data, at);
  if (!event) return undefined;
  const configDir = qwenHome(system);
  const { pid, registration } = findOwner(parentPid, configDir, system);
  const info = {
    ...readSessionInfo(pid, data.cwd, system),
    configDir,
    registration,
    transcript: data.transcript_path || null,
    model: excerpt(data.model) ?? undefined,
    contextPercent: data.context_usage && 100 * data.context_usage,
  };
  return { id: data.session_id, event, info };
}

/**
 * The session's process is the one that has a file in Qwen Code's registry. That is the hook's parent, except that
 * StopFailure runs under a helper process, so that it can outlive the session.
 */
function findOwner(
  parentPid: number,
  configDir: string,
  { findProcesses }: System,
): Pick<SessionInfo, 'pid' | 'registration'> {
  const nearest = findNearestProgram(parentPid, findProcesses);
  const registered = (pid = 0): ReturnType<typeof findOwner> | undefined => {
    const registration = `${configDir}/sessions/${pid}.json`;
    return statOf(registration) && { pid, registration };
  };
  return registered(nearest) ?? registered(findProcesses([nearest]).get(nearest)?.parent) ?? { pid: nearest };
}

function eventFor(payload: Payload, at: number): SessionEvent | undefined {
  const { agent_id: actor = null, tool_name: tool = '', tool_input: input, cwd = '/' } = payload;
  switch (payload.hook_event_name) {
    case 'PermissionRequest':
      if (isFromBackgroundAgent(payload)) return undefined;
      return { type: 'asked', at, actor, ask: askFor(UNNAMED_CALL, tool, input, cwd), reminder: false };
    // No tool of a batch starts until all of the batch's dialogs are answered.
    case 'PreToolUse':
    case 'SubagentStop':
      return { type: 'settled', at, actor, open: [] };
    default:
      return actor === null ? turnEventFor(payload, at) : undefined;
  }
}

/** A background agent's request opens no dialog. It is refused at once, with no further hook. */
function isFromBackgroundAgent({
  agent_id: agent,
  session_id: id,
  transcript_path: transcript,
}: Payload): boolean {
  if (!agent || !transcript) return false;
  const name = `agent-${agent.replace(/[^\w-]/g, '_')}.meta.json`;
  const file = path.join(transcript, '../../subagents', path.basename(id), name);
  return typeof readJson(file, z.object({ isBackgrounded: z.literal(true) })) === 'object';
}

function turnEventFor(payload: Payload, at: number): SessionEvent | undefined {
  const { source = 'startup', background_tasks: tasks = [] } = payload;
  switch (payload.hook_event_name) {
    case 'SessionStart':
      if (source === 'compact') return undefined;
      return { type: 'started', at, replaces: source !== 'startup', isResumed: source === 'resume' };
    case 'UserPromptSubmit':
      return promptEventFor(payload, at);
    case 'PreCompact':
      return { type: 'woke', at, returned: null };
    case 'Stop': {
      const agents = tasks.filter(({ status }) => status === 'running').map(({ id }) => id);
      const lastWords = lastWordsOf(payload.last_assistant_message);
      return { type: 'finished', at, background: { agents, shells: 0 }, lastWords };
    }
    case 'StopFailure':
      return failureOf(payload.error, payload.error_details, at);
    case 'Notification':
      if (payload.notification_type !== 'idle_prompt') return undefined;
      // This is the only sign of Esc and of a refusal.
      return { type: 'interrupted', at: firedAt(at, Date.parse(payload.timestamp ?? '')), ifRunning: true };
    case 'SessionEnd':
      return { type: 'ended', at };
    default:
      return undefined;
  }
}

/** Only a prompt that a person typed has a `submitted_prompt`. */
function promptEventFor({ prompt, submitted_prompt: typed }: Payload, at: number): SessionEvent {
  if (typed !== undefined) return { type: 'prompted', at, prompt: excerpt(typed) };
  return prompt ? { type: 'woke', at, returned: null } : { type: 'settled', at, actor: null, open: [] };
}
