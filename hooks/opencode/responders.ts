// Runs inside OpenCode 1 and 2. Says what a request takes, and turns an answer into a call on OpenCode's client.
import { type Answer, type Grant, wordsOf } from '../../core/model/answer.ts';
import type { Responder } from '../shared/in-process/waiting-hook.ts';
import { textIn } from '../shared/requests/content.ts';
import { exactQuestions } from '../shared/requests/questions.ts';
import type { ToolInput } from './approvals.ts';

type Delivered = ReturnType<Responder['respond']>;

export interface PermissionReply {
  choice: 'once' | 'always' | 'reject';
  message: string | undefined;
}

interface PermissionDetails {
  action: string;
  /** What `always` would cover, and for how long. */
  patterns: string[] | undefined;
  scope: Grant['scope'];
  input: ToolInput | undefined;
}

function permissionReplyFor(answer: Answer): PermissionReply {
  if (answer.verb === 'allow') return { choice: 'once', message: undefined };
  if (answer.verb === 'always') return { choice: 'always', message: undefined };
  return { choice: 'reject', message: (answer.verb === 'deny' && answer.reason) || undefined };
}

export function permissionResponder(
  { action, patterns = [], scope, input = {} }: PermissionDetails,
  reply: (reply: PermissionReply) => Delivered,
): Responder {
  const grants = patterns.map((pattern): Grant => ({ kind: 'rule', value: `${action} ${pattern}`, scope }));
  return {
    capabilities: {
      grants,
      deny: 'withReason',
      reachesQueue: true,
      folder: textIn(input, 'workdir') || undefined,
    },
    respond: (answer) => reply(permissionReplyFor(answer)),
  };
}

/** The board offers no answer that would reach queued requests too, but learns of a new one a moment late. */
export function sparingQueue({ capabilities, respond }: Responder, hasQueue: () => boolean): Responder {
  const reachesOthers = ({ verb }: Answer): boolean =>
    Boolean(capabilities.reachesQueue) && verb !== 'allow' && hasQueue();
  return {
    capabilities,
    respond: (answer) => (reachesOthers(answer) ? Promise.resolve('unreachable') : respond(answer)),
  };
}

interface QuestionCalls {
  /** Gets the chosen labels and the user's own words, for each question. */
  reply: (answers: string[][]) => Delivered;
  reject: () => Delivered;
}

/** `given` is the list of questions as `askQuestions` takes it. */
export function questionResponder(
  given: unknown,
  takesText: boolean,
  calls: QuestionCalls,
): Responder | undefined {
  const questions = exactQuestions(given);
  if (!questions) return undefined;
  return {
    capabilities: { grants: [], deny: 'withoutReason', takesText },
    respond: (answer) =>
      answer.verb === 'choose' ? calls.reply(wordsOf(answer.choices, questions)) : calls.reject(),
  };
}
