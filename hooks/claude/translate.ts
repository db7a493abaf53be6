import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import {
  type EventOf,
  type HookRecord,
  type SessionEvent,
  type SessionInfo,
  UNNAMED_CALL,
} from '../../core/model/events.ts';
import { lastWordsOf } from '../../core/model/last-words.ts';
import { findNearestProgram } from '../../core/system/processes.ts';
import type { System } from '../../core/system/system.ts';
import type { HookCall } from '../agent.ts';
import { textRequest } from '../shared/requests/content.ts';
import { readReplacedFile } from '../shared/requests/files.ts';
import { readSessionInfo } from '../shared/session-info.ts';
import { askFor } from './calls.ts';
import { activeConfigDir } from './config-dirs.ts';
import { turnBegunBy } from './prompts.ts';
import { requestFor } from './requests.ts';
import { apiFailure, launchOf } from './vocabulary.ts';

const payloadSchema = lazy(() => {
  const text = lenient(z.string());
  return z.object({
    hook_event_name: z.string(),
    session_id: z.string(),
    cwd: text,
    transcript_path: text,
    session_title: text,
    agent_id: text,
    source: text,
    reason: text,
    prompt: text,
    tool_name: text,
    notification_type: text,
    message: text,
    trigger: text,
    error: text,
    last_assistant_message: text,
    tool_input: z.catch(z.record(z.string(), z.unknown()), {}),
    background_tasks: lenient(z.array(z.object({ id: z.string(), type: z.string() }))),
    session_crons: lenient(z.array(z.object({ next_fire_at: lenient(z.number()) }))),
    context_window: lenient(z.object({ context_window_size: z.number() })),
  });
});

type Payload = z.infer<ReturnType<typeof payloadSchema>>;

export function translateClaude(
  { payload, at, parentPid }: HookCall,
  system: System,
): HookRecord | undefined {
  if (isFromAnotherAgent(payload, system)) return undefined;
  const { data } = payloadSchema().safeParse(payload);
  if (!data?.session_id) throw new Error('the payload names no session or no event');
  const event = eventFor(data, at);
  return event && { id: data.session_id, event, info: readClaudeInfo(data, parentPid, system) };
}

/**
 * Cursor and Copilot also run the hooks in Claude Code's settings. The environment alone does not tell them apart,
 * since Claude Code may run inside either. Copilot's payloads have a `timestamp`, which Claude Code could add one day.
 */
function isFromAnotherAgent(payload: unknown, { env }: System): boolean {
  if (!(payload instanceof Object)) return false;
  if ('cursor_version' in payload || 'conversation_id' in payload) return true;
  return (
    'timestamp' in payload && (env.COPILOT_CLI !== undefined || env.CLAUDE_CODE_ENTRYPOINT === undefined)
  );
}

function eventFor(payload: Payload, at: number): SessionEvent | undefined {
  const actor = payload.agent_id ?? null;
  const { tool_name: tool = '', tool_input: input, cwd = '/', message } = payload;
  switch (payload.hook_event_name) {
    case 'PermissionRequest': {
      const ask = { ...askFor(tool, input, cwd), request: requestFor(tool, input, cwd, readReplacedFile) };
      return { type: 'asked', at, actor, ask, reminder: false };
    }
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return { type: 'answered', at, actor, call: askFor(tool, input, cwd).call };
    case 'Elicitation': {
      const request = message ? textRequest('form', message) : undefined;
      const form = { reason: 'form', detail: excerpt(message), call: UNNAMED_CALL, request } as const;
      return { type: 'asked', at, actor, ask: form, reminder: false };
    }
    case 'ElicitationResult':
      return { type: 'answered', at, actor, call: UNNAMED_CALL };
    case 'Notification':
      return reminderFor(payload.notification_type, at);
    default:
      // A subagent's turns are its parent's work, not a change of state.
      return actor === null ? turnEventFor(payload, at) : undefined;
  }
}

function reminderFor(kind: string | undefined, at: number): SessionEvent | undefined {
  if (kind !== 'permission_prompt' && kind !== 'elicitation_dialog') return undefined;
  const reason = kind === 'permission_prompt' ? 'approval' : 'form';
  return {
    type: 'asked',
    at,
    actor: null,
    ask: { reason, detail: null, call: UNNAMED_CALL },
    reminder: true,
  };
}

function turnEventFor(payload: Payload, at: number): SessionEvent | undefined {
  // An automatic compaction happens inside a turn, which goes on.
  const isManual = payload.trigger === 'manual';
  switch (payload.hook_event_name) {
    case 'SessionStart':
      if (payload.source === 'compact') return undefined;
      return {
        type: 'started',
        at,
        replaces: (payload.source ?? 'startup') !== 'startup',
        isResumed: payload.source === 'resume',
      };
    case 'UserPromptSubmit':
      return turnBegunBy(payload.prompt ?? '', at);
    case 'PreCompact':
      return isManual ? { type: 'woke', at, returned: null } : undefined;
    case 'PostCompact':
      return isManual ? { type: 'finished', at, background: null } : undefined;
    case 'Stop':
      return {
        type: 'finished',
        at,
        background: backgroundWork(payload),
        wakesAt: nextWakeUp(payload),
        lastWords: lastWordsOf(payload.last_assistant_message),
      };
    case 'StopFailure':
      return apiFailure(payload.error, payload.last_assistant_message, at);
    case 'Interrupt':
      return { type: 'interrupted', at };
    case 'SessionEnd':
      // Every way to quit has a reason of its own, and `other` is left for a hang-up and SIGTERM.
      return { type: 'ended', at, isCutOff: payload.reason === 'other' };
    default:
      return undefined;
  }
}

function backgroundWork({ background_tasks: tasks }: Payload): EventOf<'finished'>['background'] {
  if (!tasks) return null;
  return {
    agents: tasks.filter(({ type }) => type === 'subagent').map(({ id }) => id),
    shells: tasks.filter(({ type }) => type === 'shell').length,
    others: tasks.filter(({ type }) => !['subagent', 'shell', 'teammate'].includes(type)).length || undefined,
  };
}

function nextWakeUp({ session_crons: crons = [] }: Payload): number | undefined {
  return crons.flatMap(({ next_fire_at: time }) => time ?? []).sort((a, b) => a - b)[0];
}

function readClaudeInfo(payload: Payload, parentPid: number, system: System): SessionInfo {
  const { env } = system;
  const pid = /^[1-9]\d{0,8}$/.test(env.CLAUDE_PID ?? '')
    ? Number(env.CLAUDE_PID)
    : findNearestProgram(parentPid, system.findProcesses);
  const attended = env.CLAUDE_CODE_SESSION_ATTENDED;
  return {
    ...readSessionInfo(pid, payload.cwd ?? env.CLAUDE_PROJECT_DIR, system),
    launch: launchOf(env.CLAUDE_CODE_ENTRYPOINT, attended ? attended !== '0' : undefined),
    configDir: activeConfigDir(system),
    transcript: payload.transcript_path ?? null,
    title: excerpt(payload.session_title),
    contextWindow: payload.agent_id ? undefined : payload.context_window?.context_window_size,
  };
}
