// The whole of what a blocked session asks for. A row's `detail` is the same in one line.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { excerpt } from '../base/text.ts';
import { withinBytes } from './whole-text.ts';

/** `write` gives a file all of its content, and `tool` is any call that has no kind of its own. */
const REQUEST_KINDS = ['command', 'edit', 'write', 'mcp', 'tool', 'question', 'plan', 'form'] as const;

export const REQUEST_ID = /^[\w-]{1,64}$/;

/** The limits on a request's `questions`. Its `text` has them all. */
export const MOST_QUESTIONS = 8;
export const MOST_OPTIONS = 12;

const requestFields = lazy(() => {
  const line = z.pipe(
    z.string(),
    z.transform((text) => excerpt(text) ?? ''),
  );
  const optionalLine = z.pipe(z.nullish(z.string()), z.transform(excerpt));
  const count = z.number().check(z.gte(0), z.lte(1e9), z.multipleOf(1));
  const question = z.object({
    question: line,
    header: optionalLine,
    options: z.array(z.object({ label: line, description: optionalLine })).check(z.maxLength(MOST_OPTIONS)),
    /** Several options may be chosen. */
    multiple: z.boolean(),
  });
  return {
    // A newer sender's kind is shown as plain text.
    kind: z.catch(z.enum(REQUEST_KINDS), 'tool'),
    /** The command, a unified diff, the arguments, the questions or the plan. */
    text: z.string(),
    truncated: z.boolean(),
    /** What the agent says that the call is for. */
    description: optionalLine,
    questions: z.nullable(z.array(question).check(z.maxLength(MOST_QUESTIONS))),
    /** The command would run outside the agent's own sandbox. */
    leavesSandbox: z.catch(z.boolean(), false),
    /** How many lines an edit or a write changes. `effect` is null for a plain edit, or if it is not known. */
    change: z.nullable(
      z.object({
        added: count,
        /** Null if the file that a write replaces was not read. */
        removed: z.nullable(count),
        effect: z.catch(
          z.nullable(
            z.enum(['createsFile', 'replacesFile', 'emptiesFile', 'deletesFile', 'editsEverywhere']),
          ),
          null,
        ),
      }),
    ),
  };
});

/** A request as an agent's translator describes it, before it has an id. */
export const requestContentSchema = lazy(() =>
  z.pipe(
    z.object(requestFields()),
    z.transform((content) => withinBytes(content)),
  ),
);

export const requestSchema = lazy(() =>
  z.pipe(
    z.object({ id: z.string().check(z.regex(REQUEST_ID)), ...requestFields() }),
    z.transform((request) => withinBytes(request)),
  ),
);

export type RequestContent = z.infer<ReturnType<typeof requestContentSchema>>;
export type Request = z.infer<ReturnType<typeof requestSchema>>;
export type Question = NonNullable<Request['questions']>[number];
export type FileChange = NonNullable<Request['change']>;

export function labelsOf({ options }: Question): string[] {
  return options.map(({ label }) => label);
}
