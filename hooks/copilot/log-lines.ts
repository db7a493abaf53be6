// The lines of a session's log, events.jsonl.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { parseJson } from '../../core/system/files.ts';

const lineSchema = lazy(() => {
  const text = lenient(z.string());
  const number = lenient(z.number());
  const fields = lenient(z.record(z.string(), z.unknown()));
  const data = z.object({
    content: text,
    source: text,
    summary: text,
    model: text,
    newModel: text,
    reasoningEffort: text,
    toolRequests: lenient(z.array(z.unknown())),
    toolCallId: text,
    toolName: text,
    arguments: fields,
    requestId: text,
    permissionRequest: fields,
    resolvedByHook: lenient(z.boolean()),
    executionMode: text,
    hookType: text,
    output: lenient(z.object({ decision: text })),
    trigger: text,
    errorType: text,
    statusCode: number,
    message: text,
    usage: lenient(z.object({ interactionType: text, inputTokens: number, maxPromptTokens: number })),
  });
  // Only a subagent's lines have an `agentId`.
  return z.object({ type: z.string(), timestamp: z.string(), agentId: text, data });
});

export type LogLine = z.infer<ReturnType<typeof lineSchema>>;

export function parseLogLine(raw: string): LogLine | undefined {
  return parseJson(raw, lineSchema());
}
