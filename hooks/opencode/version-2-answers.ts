// Runs inside an OpenCode 2 terminal: answers its requests.
import type { Responder } from '../shared/in-process/waiting-hook.ts';
import type { ToolInput } from './approvals.ts';
import { type PermissionReply, permissionResponder, questionResponder } from './responders.ts';

interface FormIds {
  sessionID: string;
  formID: string;
}

export interface Version2Client {
  permission: {
    reply: (request: {
      sessionID: string;
      requestID: string;
      decision: PermissionReply['choice'];
      message?: string;
    }) => Promise<unknown>;
  };
  session: {
    form: {
      reply: (request: FormIds & { answer: Record<string, unknown> }) => Promise<unknown>;
      cancel: (request: FormIds) => Promise<unknown>;
    };
  };
}

export interface Form {
  id: string;
  sessionID: string;
  title?: string;
  metadata?: { kind?: string };
  fields?: {
    key?: string;
    title?: string;
    description?: string;
    type?: string;
    options?: { label?: string; value?: string }[];
    custom?: boolean;
  }[];
}

/** A form's fields in the shape that other agents give their questions. */
export function questionsIn({ title, fields = [] }: Form): object[] {
  const questions = fields.map(({ title: header, description, type, options }) => ({
    question: description ?? header,
    header,
    options,
    multiple: type === 'multiselect',
  }));
  return questions.length > 0 ? questions : [{ title }];
}

async function outcomeOf(call: Promise<unknown>): ReturnType<Responder['respond']> {
  try {
    await call;
    return 'taken';
  } catch (error) {
    const { _tag: tag, name } = error as { _tag?: string; name?: string };
    return /NotFound|AlreadySettled/.test(`${tag} ${name}`) ? 'late' : 'unreachable';
  }
}

export function respondToPermission(
  client: Version2Client | undefined,
  sessionID: string,
  { id, action = '', save }: { id: string; action?: string; save?: string[] },
  input: ToolInput | undefined,
): Responder | undefined {
  if (!client) return undefined;
  return permissionResponder({ action, patterns: save, scope: 'project', input }, ({ choice, message }) =>
    outcomeOf(client.permission.reply({ sessionID, requestID: id, decision: choice, message })),
  );
}

/** Only the question tool's forms are answered. Another's, such as an MCP server's, has fields of other types. */
export function respondToForm(client: Version2Client | undefined, form: Form): Responder | undefined {
  const { id: formID, sessionID, metadata, fields = [] } = form;
  if (!client || metadata?.kind !== 'question') return undefined;
  const takesText = fields.every(({ custom, options }) => custom || !options?.length);
  const valuesFor = (answers: string[][]): Record<string, unknown> =>
    Object.fromEntries(
      fields.map(({ key = '', type, options = [] }, index) => {
        const values = (answers[index] ?? []).map(
          (word) => options.find(({ label }) => label === word)?.value ?? word,
        );
        return [key, type === 'multiselect' ? values : values[0]];
      }),
    );
  return questionResponder(questionsIn(form), takesText, {
    reply: (answers) =>
      outcomeOf(client.session.form.reply({ sessionID, formID, answer: valuesFor(answers) })),
    reject: () => outcomeOf(client.session.form.cancel({ sessionID, formID })),
  });
}
