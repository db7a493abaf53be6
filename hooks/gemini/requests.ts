// What Gemini CLI asks for. Its hook describes a command and an edit; a question and the arguments of an MCP call
// are only in the transcript.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt, joined } from '../../core/base/text.ts';
import { type Ask, UNNAMED_CALL } from '../../core/model/events.ts';
import type { Request, RequestContent } from '../../core/model/request.ts';
import type { Cache } from '../../core/system/cache.ts';
import { callKey } from '../shared/call-key.ts';
import { callRequest, textRequest } from '../shared/requests/content.ts';
import { patchRequest } from '../shared/requests/file-changes.ts';
import { findRequestInLog } from '../shared/requests/from-log.ts';
import { askQuestions } from '../shared/requests/questions.ts';
import { parseChatLine, type PendingCall, QUESTION_TOOL } from './chat.ts';

/** The `details` of a ToolPermission notification. */
export const dialogSchema = lazy(() => {
  const text = lenient(z.string());
  return z.object({
    type: text,
    title: text,
    command: text,
    prompt: text,
    fileDiff: text,
    originalContent: text,
    newContent: text,
    serverName: text,
    toolName: text,
  });
});

type Dialog = z.infer<ReturnType<typeof dialogSchema>>;

export function callFor(command: string | undefined): string {
  return command ? callKey(command) : UNNAMED_CALL;
}

export function askFor(dialog: Dialog): Ask {
  const { type, title, command, serverName, toolName } = dialog;
  if (type === 'ask_user') return { reason: 'question', call: UNNAMED_CALL, detail: null };
  if (type === 'exit_plan_mode') return { reason: 'plan', call: UNNAMED_CALL, detail: null };
  const line = type === 'mcp' && toolName ? `${serverName}: ${toolName}` : (command ?? title);
  return { reason: 'approval', call: callFor(command), detail: excerpt(line), request: requestFor(dialog) };
}

function requestFor({
  title,
  command,
  prompt,
  fileDiff,
  originalContent,
  newContent,
}: Dialog): RequestContent | undefined {
  if (command) return textRequest('command', command);
  if (prompt) return textRequest('tool', joined('\n', [title, prompt]));
  if (!fileDiff) return undefined;
  const request = patchRequest(fileDiff);
  const effect = !originalContent ? 'createsFile' : newContent?.trim() === '' ? 'emptiesFile' : null;
  return { ...request, change: request.change && { ...request.change, effect } };
}

/** The transcript's call for a request that the hook could not describe. Two calls of one tool are not told apart. */
function pendingCallFor({ reason, detail, requestId }: Ask, calls: PendingCall[]): PendingCall | undefined {
  if (requestId) return undefined;
  const tool = reason === 'question' ? QUESTION_TOOL : /^[^:]+: (\S+)/.exec(detail ?? '')?.[1];
  const [only, ...others] = calls.filter(({ name }) => tool && name.endsWith(tool));
  return others.length === 0 ? only : undefined;
}

export function withCallDescribed(ask: Ask, calls: PendingCall[]): Ask {
  const call = pendingCallFor(ask, calls);
  return call ? { ...ask, detail: excerpt(joined(' ', [ask.detail, call.line])) } : ask;
}

export function readRequestFromChat(
  ask: Ask,
  calls: PendingCall[],
  transcript: string | null,
  cache: Cache,
): Request | undefined {
  const call = pendingCallFor(ask, calls);
  if (!call) return undefined;
  return findRequestInLog(transcript, call.id, cache, (raw) => {
    const args = parseChatLine(raw)?.toolCalls?.find(({ id }) => id === call.id)?.args;
    if (!args) return undefined;
    return call.name === QUESTION_TOOL
      ? askQuestions(call.id, args.questions).request
      : callRequest('mcp', call.name, args);
  });
}
