// The requests of Codex's daemon: which one a hook reported, what it takes, and the result for an answer.
import * as z from 'zod/mini';
import { lazy } from '../../../core/base/lazy.ts';
import { shellQuote } from '../../../core/base/shell-quote.ts';
import { type Answer, type Capabilities, wordsOf } from '../../../core/model/answer.ts';
import { tokensOf } from '../../shared/shell/tokens.ts';
import type { RouteDetails } from './route.ts';

/** The model can name any program as the shell, which the hook does not report and the board would not show. */
const SYSTEM_SHELL = /^(?:\/usr(?:\/local)?|\/opt\/homebrew|\/run\/current-system\/sw)?\/bin\/(?:ba|z)?sh$/;

/** A request that asks for more than the hook reported, such as network access, does not fit this schema. */
export const daemonRequestSchema = lazy(() => {
  const id = z.union([z.number(), z.string()]);
  const call = { threadId: z.string(), turnId: z.string(), itemId: z.string() };
  const absent = z.optional(z.null());
  const question = z.object({
    id: z.string(),
    isOther: z.optional(z.boolean()),
    isSecret: z.optional(z.literal(false)),
    options: z.nullish(z.array(z.object({ label: z.string() }))),
  });
  return z.discriminatedUnion('method', [
    z.object({
      id,
      method: z.literal('item/commandExecution/requestApproval'),
      params: z.object({
        ...call,
        startedAtMs: z.number(),
        kind: z.optional(z.literal('command')),
        command: z.string(),
        cwd: z.nullish(z.string()),
        proposedExecpolicyAmendment: z.nullish(z.array(z.string())),
        approvalId: absent,
        networkApprovalContext: absent,
        additionalPermissions: absent,
      }),
    }),
    z.object({
      id,
      method: z.literal('item/fileChange/requestApproval'),
      params: z.object({ ...call, startedAtMs: z.number(), grantRoot: absent }),
    }),
    z.object({
      id,
      method: z.literal('item/tool/requestUserInput'),
      params: z.object({ ...call, questions: z.array(question) }),
    }),
  ]);
});

export type DaemonRequest = z.infer<ReturnType<typeof daemonRequestSchema>>;

/** An approval's hook has no id for its call, so the request is known by its turn, its time and its command. */
export function fitsHook({ method, params }: DaemonRequest, details: RouteDetails): boolean {
  if (params.threadId !== details.threadId || params.turnId !== details.turnId) return false;
  if (method === 'item/tool/requestUserInput') return params.itemId === details.itemId;
  if (params.startedAtMs < details.askedAt) return false;
  if (method === 'item/fileChange/requestApproval') return details.tool === 'apply_patch';
  return details.command !== undefined && scriptIn(params.command) === details.command;
}

/** The daemon gives a command as a shell's command line, such as `/bin/bash -lc 'npm test'`. */
function scriptIn(commandLine: string): string | undefined {
  const [shell = '', flag, script, ...more] = tokensOf(commandLine).map((token) =>
    'word' in token ? token.word : '',
  );
  return SYSTEM_SHELL.test(shell) && (flag === '-lc' || flag === '-c') && more.length === 0
    ? script
    : undefined;
}

/** `rulesFile` is where Codex saves a rule. */
export function capabilitiesOf({ method, params }: DaemonRequest, rulesFile: string): Capabilities {
  switch (method) {
    case 'item/tool/requestUserInput': {
      const takesText = params.questions.every(({ isOther, options }) => isOther || !options?.length);
      return { grants: [], deny: 'never', takesText };
    }
    case 'item/fileChange/requestApproval':
      return { grants: [{ kind: 'files', value: '', scope: 'session' }], deny: 'withoutReason' };
    case 'item/commandExecution/requestApproval': {
      const value = params.proposedExecpolicyAmendment?.map(shellQuote).join(' ');
      const scope = { file: rulesFile };
      return {
        grants: value ? [{ kind: 'prefix', value, scope }] : [],
        deny: 'withoutReason',
        folder: params.cwd ?? undefined,
      };
    }
  }
}

/** A deny is `decline`, after which the turn goes on. `cancel` would end the turn. */
export function resultFor(answer: Answer, { method, params }: DaemonRequest): object {
  if (method === 'item/tool/requestUserInput') {
    const chosen = wordsOf(answer.verb === 'choose' ? answer.choices : [], params.questions);
    const answers = params.questions.map(({ id }, index) => [id, { answers: chosen[index] ?? [] }] as const);
    return { answers: Object.fromEntries(answers) };
  }
  if (answer.verb !== 'always') return { decision: answer.verb === 'allow' ? 'accept' : 'decline' };
  if (method === 'item/fileChange/requestApproval') return { decision: 'acceptForSession' };
  return {
    decision: { acceptWithExecpolicyAmendment: { execpolicy_amendment: params.proposedExecpolicyAmendment } },
  };
}
