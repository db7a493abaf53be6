// Describes a Claude Code tool call as a request to the user.
import { excerpt, joined } from '../../core/base/text.ts';
import type { Ask } from '../../core/model/events.ts';
import { plainStartOf } from '../../core/model/last-words.ts';
import { argumentsKey, callKey } from '../shared/call-key.ts';
import { argumentsLine, mcpToolName } from '../shared/requests/content.ts';
import { type NamedFile, nameFile } from '../shared/requests/files.ts';
import { askQuestions } from '../shared/requests/questions.ts';

/** The input fields that say what a tool is about to do, the most informative first. */
const PATH_FIELDS = ['file_path', 'notebook_path'];
const TEXT_FIELDS = ['command', 'url', 'query', 'pattern', 'path', 'skill', 'description'];
/** The fields that tell two changes to one file apart. */
const CHANGE_FIELDS = ['old_string', 'new_string', 'content', 'new_source'];

export function fileOf(input: Record<string, unknown>, cwd: string): NamedFile | undefined {
  const given = firstTextIn(input, PATH_FIELDS);
  return given ? nameFile(given, cwd) : undefined;
}

function firstTextIn(input: Record<string, unknown>, fields: string[]): string | undefined {
  return fields.map((name) => (typeof input[name] === 'string' ? input[name] : undefined)).find(Boolean);
}

/**
 * What a tool call would ask of the user, in one line. Hook payloads and transcript lines both go through this
 * function, so that the same call gets the same `call` key from either.
 */
export function askFor(tool: string, input: Record<string, unknown>, cwd: string): Ask {
  if (tool === 'AskUserQuestion')
    return { reason: 'question', call: tool, detail: askQuestions(tool, input.questions).detail };
  if (tool === 'ExitPlanMode')
    return { reason: 'plan', call: tool, detail: excerpt(plainStartOf(firstTextIn(input, ['plan']) ?? '')) };

  const file = fileOf(input, cwd);
  const target = file?.path ?? firstTextIn(input, TEXT_FIELDS) ?? '';
  const mcpName = mcpToolName(tool);
  const changes = CHANGE_FIELDS.filter((name) => name in input).map((name) => [name, input[name]] as const);
  const telling = mcpName ? input : Object.fromEntries(changes);
  const call = callKey(joined(' ', [tool, target, Object.keys(telling).length > 0 && argumentsKey(telling)]));
  if (mcpName) return { reason: 'approval', call, detail: excerpt(`${mcpName} ${argumentsLine(input)}`) };
  const shown = file?.shown ?? target;
  return { reason: 'approval', call, detail: excerpt(tool === 'Bash' && shown ? shown : `${tool} ${shown}`) };
}
