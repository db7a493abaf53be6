import type { Board, Session } from '../core/session.ts';

/** Public: fields may be added here, never renamed or removed. docs/commands.md describes them. */
function publicFields(session: Session): object {
  const { key, agent, id, state, since, cwd, project, branch, title, prompt, detail, origin } = session;
  const { reason, root, profile, background, backgroundShell, hidden } = session;
  const { alias, unseen, escalated, snoozed, snoozeEnd } = session;
  return {
    ...{ key, agent, id, state, since: new Date(since).toISOString() },
    ...{ cwd, project, branch, title, prompt, detail, origin },
    ...{ reason, root, profile, background, backgroundShell, hidden },
    ...{
      alias,
      unseen,
      escalated,
      snoozedUntil: snoozed && snoozeEnd ? new Date(snoozeEnd).toISOString() : null,
    },
  };
}

export function renderJson({ sessions, problems }: Board): string {
  return `${JSON.stringify({ version: 1, sessions: sessions.map(publicFields), problems })}\n`;
}
