// What Copilot CLI asks for, from the line of its log that opens a dialog.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt, joined } from '../../core/base/text.ts';
import type { Ask } from '../../core/model/events.ts';
import type { RequestContent } from '../../core/model/request.ts';
import { approvalOf, askAboutPlan, askToCall, textIn, textRequest } from '../shared/requests/content.ts';
import { hunksRequest } from '../shared/requests/file-changes.ts';
import { nameFile } from '../shared/requests/files.ts';
import { askQuestions } from '../shared/requests/questions.ts';
import type { LogLine } from './log-lines.ts';

type Fields = Record<string, unknown>;

/** The fields of a permission request that are Copilot's own bookkeeping. */
const UNSHOWN_FIELDS = ['kind', 'toolCallId', 'managedApprovalRequired', 'canOfferSessionApproval'];

/** A question is a form, whose fields are given as a JSON schema. */
const formSchema = lazy(() => {
  const text = lenient(z.string());
  const labelled = lenient(z.array(z.object({ title: z.string() })));
  const choices = { enum: lenient(z.array(z.string())), oneOf: labelled, anyOf: labelled };
  const field = z.object({ ...choices, title: text, description: text, items: lenient(z.object(choices)) });
  return z.object({ properties: z.record(z.string(), field) });
});

/** Undefined for a line that opens no dialog. An ask's `call` is the id by which a later line closes it. */
export function askIn({ type, data }: LogLine, cwd: string): Ask | undefined {
  const { requestId, permissionRequest, resolvedByHook, toolCallId, toolName, arguments: input = {} } = data;
  if (type === 'permission.requested' && requestId && !resolvedByHook)
    return askForPermission(requestId, permissionRequest ?? {}, cwd);
  if (type !== 'tool.execution_start' || !toolCallId) return undefined;
  if (toolName === 'ask_user') return askForm(toolCallId, input);
  return toolName === 'exit_plan_mode' ? askAboutPlan(toolCallId, textIn(input, 'summary')) : undefined;
}

function askForPermission(call: string, fields: Fields, cwd: string): Ask {
  const text = (name: string): string => textIn(fields, name);
  switch (fields.kind) {
    case 'shell': {
      const request = textRequest('command', text('fullCommandText'), text('intention'));
      const leavesSandbox = fields.requestSandboxBypass === true;
      return approvalOf(call, text('fullCommandText'), { ...request, leavesSandbox });
    }
    case 'write': {
      const file = nameFile(text('fileName'), cwd).shown;
      const request = diffRequest(file, text('diff'));
      return approvalOf(call, `${request.kind === 'write' ? 'Write' : 'Edit'} ${file}`, request);
    }
    case 'read':
    case 'url': {
      const line = fields.kind === 'read' ? `Read ${text('path')}` : `Fetch ${text('url')}`;
      return approvalOf(call, line, textRequest('tool', line, text('intention')));
    }
    case 'mcp': {
      const input = z.record(z.string(), z.unknown()).safeParse(fields.args).data ?? {};
      const tool = text('toolName').replace(`${text('serverName')}-`, '');
      return askToCall(call, `mcp__${text('serverName')}__${tool}`, input);
    }
    default: {
      const shown = Object.entries(fields).filter(([name]) => !UNSHOWN_FIELDS.includes(name));
      return askToCall(call, text('kind'), Object.fromEntries(shown));
    }
  }
}

/** Copilot's diff has Git's header, with the file's whole path. */
function diffRequest(file: string, diff: string): RequestContent {
  const start = Math.max(0, diff.search(/^@@/m));
  return hunksRequest(file, diff.slice(start), /^create file mode/m.test(diff.slice(0, start)));
}

function askForm(call: string, input: Fields): Ask {
  const message = textIn(input, 'message') || textIn(input, 'question');
  const fields = Object.entries(formSchema().safeParse(input.requestedSchema).data?.properties ?? {});
  if (fields.length === 0) return askQuestions(call, [{ question: message, options: input.choices }]);
  const questions = fields.map(([name, field], index) => {
    const { enum: values, oneOf, anyOf } = field.items ?? field;
    const label = fields.length > 1 && joined(': ', [field.title ?? name, field.description]);
    return {
      question: joined('\n', [index === 0 && message, label]),
      header: field.title,
      options: values ?? (oneOf ?? anyOf)?.map(({ title }) => title),
      multiple: field.items !== undefined,
    };
  });
  return { ...askQuestions(call, questions), detail: excerpt(message) };
}
