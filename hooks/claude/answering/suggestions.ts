// Describes the permission updates that Claude Code suggests for "always allow". One that cannot be described is
// left out, so that no update is applied unless it was shown.
import * as z from 'zod/mini';
import { lazy } from '../../../core/base/lazy.ts';
import type { Grant } from '../../../core/model/answer.ts';
import type { SessionInfo } from '../../../core/model/events.ts';

export const updateSchema = lazy(() => {
  const destination = z.enum(['session', 'localSettings', 'projectSettings', 'userSettings']);
  const rule = z.object({ toolName: z.string(), ruleContent: z.optional(z.string()) });
  return z.discriminatedUnion('type', [
    z.object({
      type: z.literal('addRules'),
      behavior: z.literal('allow'),
      rules: z.array(rule),
      destination,
    }),
    z.object({ type: z.literal('setMode'), mode: z.string(), destination }),
    z.object({ type: z.literal('addDirectories'), directories: z.array(z.string()), destination }),
  ]);
});

type PermissionUpdate = z.infer<ReturnType<typeof updateSchema>>;

export const ACCEPT_EDITS: PermissionUpdate = {
  type: 'setMode',
  mode: 'acceptEdits',
  destination: 'session',
};

export function grantsIn(
  suggestions: unknown[],
  { configDir }: SessionInfo,
): { grants: Grant[]; updates: PermissionUpdate[] } {
  const updates = suggestions.flatMap((suggestion) => updateSchema().safeParse(suggestion).data ?? []);
  const scopes: Record<PermissionUpdate['destination'], Grant['scope']> = {
    session: 'session',
    localSettings: { file: '.claude/settings.local.json' },
    projectSettings: { file: '.claude/settings.json' },
    userSettings: { file: `${configDir}/settings.json` },
  };
  return { updates, grants: updates.flatMap((update) => grantsOf(update, scopes[update.destination])) };
}

function grantsOf(update: PermissionUpdate, scope: Grant['scope']): Grant[] {
  switch (update.type) {
    case 'setMode':
      return [{ kind: 'mode', value: update.mode, scope }];
    case 'addDirectories':
      return update.directories.map((value) => ({ kind: 'folder', value, scope }));
    case 'addRules':
      return update.rules.map(({ toolName, ruleContent }) => ({
        kind: 'rule',
        value: ruleContent === undefined ? toolName : `${toolName}(${ruleContent})`,
        scope,
      }));
  }
}
