// What Claude Code's hook prints for an answer. It never has `interrupt`, which if it came late would kill a
// command that the user had approved in the terminal.
import * as z from 'zod/mini';
import { lazy } from '../../../core/base/lazy.ts';
import { type Answer, type Choice, wordsOf } from '../../../core/model/answer.ts';
import { exactQuestions } from '../../shared/requests/questions.ts';
import { updateSchema } from './suggestions.ts';

/** Without a message, the model would be told that a hook had refused. */
const NO_REASON = 'The user denied this request.';

export const detailsSchema = lazy(() =>
  z.object({
    configDir: z.string(),
    pid: z.number(),
    /** The transcript that has the call, and the call's key. */
    transcript: z.string(),
    isSubagent: z.boolean(),
    call: z.string(),
    isPlan: z.boolean(),
    updates: z.array(updateSchema()),
    /** The question tool's input, which its answer has to repeat. */
    questionInput: z.optional(z.record(z.string(), z.unknown())),
  }),
);

export type RouteDetails = z.infer<ReturnType<typeof detailsSchema>>;

export function hookOutputFor(answer: Answer, details: RouteDetails): object {
  return {
    hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: decisionFor(answer, details) },
  };
}

function decisionFor(answer: Answer, { isPlan, updates, questionInput = {} }: RouteDetails): object {
  // Claude Code ignores the approval of a plan that has no `updatedInput`.
  const allow = { behavior: 'allow', ...(isPlan && { updatedInput: {} }) };
  switch (answer.verb) {
    case 'allow':
      return allow;
    case 'always':
      return { ...allow, updatedPermissions: updates };
    case 'deny':
      return { behavior: 'deny', message: answer.reason || NO_REASON };
    case 'choose':
      return {
        ...allow,
        updatedInput: { ...questionInput, answers: answersFor(answer.choices, questionInput) },
      };
  }
}

function answersFor(choices: Choice[], input: Record<string, unknown>): Record<string, string> {
  const questions = exactQuestions(input.questions) ?? [];
  const chosen = wordsOf(choices, questions);
  return Object.fromEntries(
    questions.map(({ question }, index) => [question, chosen[index]?.join(', ') ?? '']),
  );
}
