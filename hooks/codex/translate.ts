import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import type { Ask, HookRecord, SessionEvent } from '../../core/model/events.ts';
import { lastWordsOf } from '../../core/model/last-words.ts';
import { findNearestProgram } from '../../core/system/processes.ts';
import type { System } from '../../core/system/system.ts';
import type { HookCall } from '../agent.ts';
import { argumentsKey, callKey } from '../shared/call-key.ts';
import {
  approvalOf,
  argumentsLine,
  askToCall,
  askToRun,
  callRequest,
  mcpToolName,
  textIn,
} from '../shared/requests/content.ts';
import { patchRequest } from '../shared/requests/file-changes.ts';
import { askQuestions } from '../shared/requests/questions.ts';
import { readSessionInfo, resolveDir } from '../shared/session-info.ts';

export const CODEX_TOOL_RESULT = 'PostToolUse';

/** The IDE extension puts the open files and the selection before this heading, and the typed words after. */
const REQUEST_HEADING = /^## My request for Codex:/m;
const QUESTION = 'request_user_input';
/** The tool that asks without blocking. It returns at once, and its question stays up after the turn. */
export const LASTING_QUESTION = 'request_user_input_async';

const payloadSchema = lazy(() => {
  const text = lenient(z.string());
  return z.object({
    hook_event_name: z.string(),
    session_id: z.string(),
    cwd: text,
    transcript_path: text,
    model: text,
    agent_id: text,
    source: text,
    prompt: text,
    tool_name: text,
    last_assistant_message: text,
    tool_input: z.catch(z.record(z.string(), z.unknown()), {}),
  });
});

type Payload = z.infer<ReturnType<typeof payloadSchema>>;

export function codexHome(system: System): string {
  return resolveDir(system.env.CODEX_HOME, '~/.codex', system);
}

export function translateCodex({ payload, at, parentPid }: HookCall, system: System): HookRecord | undefined {
  const { data } = payloadSchema().safeParse(payload);
  if (!data?.session_id) throw new Error('the payload names no session or no event');
  const event = eventFor(data, at);
  if (!event) return undefined;
  // A subagent's payload names the subagent's rollout and model, which must not replace the session's.
  const mainThreadInfo = data.agent_id
    ? {}
    : { transcript: data.transcript_path ?? null, model: excerpt(data.model) ?? undefined };
  const info = readSessionInfo(findNearestProgram(parentPid, system.findProcesses), data.cwd, system);
  // An app's own threads run in the root folder, which must not become a recent project.
  const launch = data.cwd === '/' && !data.transcript_path ? 'unattended' : info.launch;
  return {
    id: data.session_id,
    event,
    info: { ...info, launch, configDir: codexHome(system), ...mainThreadInfo },
  };
}

function isQuestion({ tool_name: tool }: Payload): boolean {
  return tool === QUESTION || tool === LASTING_QUESTION;
}

function callOf(payload: Payload): string {
  const { tool_name: tool = '', tool_input: input } = payload;
  if (isQuestion(payload)) return tool;
  return callKey(`${tool} ${mcpToolName(tool) ? argumentsKey(input) : textIn(input, 'command')}`);
}

function askFor(payload: Payload): Ask {
  const { tool_name: tool = '', tool_input: input } = payload;
  const call = callOf(payload);
  if (isQuestion(payload)) return askQuestions(call, input.questions);
  const command = textIn(input, 'command');
  const description = textIn(input, 'description');
  if (tool === 'Bash') return askToRun(call, command, description);
  if (mcpToolName(tool)) return askToCall(call, tool, input);
  const files = command.match(/(?<=^\*\*\* \w+ File: ).+/gm);
  if (files) return approvalOf(call, `${tool} ${files.join(' ')}`, patchRequest(command));
  return approvalOf(call, `${tool} ${description || argumentsLine(input)}`, callRequest('tool', tool, input));
}

function eventFor(payload: Payload, at: number): SessionEvent | undefined {
  const actor = payload.agent_id ?? null;
  const tool = payload.tool_name;
  switch (payload.hook_event_name) {
    case 'PreToolUse':
      if (!isQuestion(payload)) return undefined;
      return {
        type: 'asked',
        at,
        actor,
        ask: askFor(payload),
        reminder: false,
        lasting: tool === LASTING_QUESTION,
      };
    case 'PermissionRequest':
      return { type: 'asked', at, actor, ask: askFor(payload), reminder: false };
    case CODEX_TOOL_RESULT:
      return tool === LASTING_QUESTION ? undefined : { type: 'answered', at, actor, call: callOf(payload) };
    case 'SubagentStart':
      return actor ? { type: 'delegated', at, agent: actor, transcript: payload.transcript_path } : undefined;
    case 'SubagentStop':
      return actor ? { type: 'returned', at, agent: actor } : undefined;
    default:
      return actor === null ? turnEventFor(payload, at) : undefined;
  }
}

function turnEventFor(
  { hook_event_name: name, source, prompt, last_assistant_message: reply }: Payload,
  at: number,
): SessionEvent | undefined {
  // `replaces` is always false, because Codex's daemon holds many conversations in one process.
  if (name === 'SessionStart' && source !== 'compact')
    return { type: 'started', at, replaces: false, isResumed: source === 'resume' };
  if (name === 'UserPromptSubmit')
    return { type: 'prompted', at, prompt: excerpt(prompt?.split(REQUEST_HEADING).at(-1)) };
  if (name === 'Stop') return { type: 'finished', at, background: null, lastWords: lastWordsOf(reply) };
  if (name === 'Interrupt') return { type: 'interrupted', at };
  // A Codex that loses its terminal sends no SessionEnd, and its daemon has no terminal to lose.
  return name === 'SessionEnd' ? { type: 'ended', at, isCutOff: false } : undefined;
}
