// The whole of what a Claude Code tool call asks for, from a hook's payload or from the transcript.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import type { Ask } from '../../core/model/events.ts';
import type { Request, RequestContent } from '../../core/model/request.ts';
import type { Cache } from '../../core/system/cache.ts';
import { callRequest, mcpToolName, textIn, textRequest } from '../shared/requests/content.ts';
import { editRequest, type ReplacedFile, writeRequest } from '../shared/requests/file-changes.ts';
import { findRequestInLog } from '../shared/requests/from-log.ts';
import { askQuestions } from '../shared/requests/questions.ts';
import { fileOf } from './calls.ts';
import { parseLine } from './transcript-lines.ts';
import type { TranscriptSummary } from './transcript-summary.ts';

const editSchema = lazy(() => {
  const text = lenient(z.string());
  const edit = { old_string: text, new_string: text, replace_all: lenient(z.boolean()) };
  return z.object({ ...edit, edits: lenient(z.array(z.object(edit))) });
});

export function requestFor(
  tool: string,
  input: Record<string, unknown>,
  cwd: string,
  readFile: (file: string) => ReplacedFile,
): RequestContent | undefined {
  const command = textIn(input, 'command');
  const plan = textIn(input, 'plan');
  const file = fileOf(input, cwd);
  if (tool === 'AskUserQuestion') return askQuestions(tool, input.questions).request;
  if (tool === 'ExitPlanMode') return plan ? textRequest('plan', plan) : undefined;
  if (tool === 'Bash' && command)
    return {
      ...textRequest('command', command, textIn(input, 'description')),
      leavesSandbox: input.dangerouslyDisableSandbox === true,
    };
  if (tool === 'Write' && file && typeof input.content === 'string')
    return writeRequest(file.shown, readFile(file.path), input.content);
  if ((tool === 'Edit' || tool === 'MultiEdit') && file) {
    const { edits, ...edit } = editSchema().parse(input);
    const all = edits ?? [edit];
    const replacements = all.map(({ old_string: before = '', new_string: after = '' }) => ({
      before,
      after,
    }));
    return editRequest(
      file.shown,
      replacements,
      all.some(({ replace_all: isEverywhere }) => isEverywhere),
    );
  }
  const mcpName = mcpToolName(tool);
  return callRequest(mcpName ? 'mcp' : 'tool', mcpName ?? tool, input);
}

/** For a request that no hook has reported, such as a teammate's. */
export function readRequestFromTranscript(
  { call }: Ask,
  transcript: string | null,
  { calls }: TranscriptSummary,
  cache: Cache,
): Request | undefined {
  const id = calls.find(({ ask, decided }) => !decided && ask.call === call)?.id;
  if (!id) return undefined;
  return findRequestInLog(transcript, id, cache, (raw) => {
    const line = parseLine(raw);
    if (line?.type !== 'assistant' || typeof line.message.content === 'string') return undefined;
    const use = line.message.content.find((block) => block.id === id);
    // The board does not open a project's files, for which macOS may ask the user's consent.
    return use && requestFor(use.name ?? '', use.input, line.cwd ?? '/', () => 'unknown');
  });
}
