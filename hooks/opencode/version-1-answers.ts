// Runs inside OpenCode 1: answers its requests.
import type { Responder } from '../shared/in-process/waiting-hook.ts';
import type { ToolInput } from './approvals.ts';
import { permissionResponder, questionResponder } from './responders.ts';

/** The plugin's public client has no call for a question, nor for a reason, so its HTTP client is used. */
export interface Version1Client {
  _client?: {
    post: (request: {
      url: string;
      body: object;
    }) => Promise<{ error?: unknown; response?: { status: number } }>;
  };
}

async function post(client: Version1Client, url: string, body: object): ReturnType<Responder['respond']> {
  const result = await client._client?.post({ url, body });
  if (result?.response?.status === 404) return 'late';
  return result && !result.error ? 'taken' : 'unreachable';
}

export function respondToPermission(
  client: Version1Client | undefined,
  { id, permission = '', always }: { id: string; permission?: string; always?: string[] },
  input: ToolInput | undefined,
): Responder | undefined {
  if (!client?._client) return undefined;
  return permissionResponder(
    { action: permission, patterns: always, scope: 'process', input },
    ({ choice, message }) => post(client, `/permission/${id}/reply`, { reply: choice, message }),
  );
}

export function respondToQuestions(
  client: Version1Client | undefined,
  { id, questions = [] }: { id: string; questions?: { custom?: boolean }[] },
): Responder | undefined {
  if (!client?._client) return undefined;
  const takesText = questions.every(({ custom }) => custom !== false);
  return questionResponder(questions, takesText, {
    reply: (answers) => post(client, `/question/${id}/reply`, { answers }),
    reject: () => post(client, `/question/${id}/reject`, {}),
  });
}
