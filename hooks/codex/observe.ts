import path from 'node:path';
import type { SessionEvent } from '../../core/model/events.ts';
import { follow } from '../../core/system/tail.ts';
import type { Evidence } from '../../core/model/session.ts';
import type { StoredSession } from '../../core/store/event-log.ts';
import type { Survey } from '../agent.ts';
import { argumentsOf, hookEvidence, runningSessions } from '../shared/live-sessions.ts';
import { ROLLOUT, titleOf } from './rollout.ts';
import { LASTING_QUESTION } from './translate.ts';

export function observeCodex(survey: Survey): Evidence[] {
  // Also those that have just ended, whose last figures no drawing may have seen.
  for (const session of survey.stored) reportUsage(session, survey);
  const running = runningSessions(survey);
  return running.map((session) => {
    const isAlone = running.every((other) => other === session || other.facts.cwd !== session.facts.cwd);
    return evidenceFor(session, isAlone, survey);
  });
}

/** The ids are version 7 UUIDs, which begin with the time. */
function creationOf(id: string): number {
  return parseInt(id.replace('-', '').slice(0, 12), 16) || 0;
}

function profileOf({ facts: { configDir } }: StoredSession, { system }: Survey): string | null {
  if (!configDir || configDir === path.join(system.paths.userHome, '.codex')) return null;
  return (
    path.basename(configDir).replace(/^\.?(codex([-_.]|$))?/, '') || path.basename(path.dirname(configDir))
  );
}

function accountOf(session: StoredSession, survey: Survey): string {
  return `Codex ${profileOf(session, survey) ?? ''}`.trim();
}

function reportUsage(session: StoredSession, survey: Survey): void {
  for (const [limit, windows] of Object.entries(
    follow(session.facts.transcript, ROLLOUT, survey.cache).limits,
  )) {
    const account = accountOf(session, survey) + (limit === 'codex' ? '' : ` ${limit}`);
    for (const window of windows) survey.onUsage({ ...window, account, isDated: true });
  }
}

function evidenceFor(session: StoredSession, isAlone: boolean, survey: Survey): Evidence {
  const { id, facts } = session;
  const evidence = hookEvidence(session);
  const { originator, source, reviewer, turn, settledAt, contextPercent } = follow(
    facts.transcript,
    ROLLOUT,
    survey.cache,
  );
  // With automatic review the hook fires just the same, but no dialog opens.
  const isReviewed = (event: SessionEvent): boolean =>
    reviewer === 'auto_review' && event.type === 'asked' && event.ask.reason === 'approval';
  const isUnderDaemon =
    (originator === 'codex-tui' && source === 'vscode') ||
    argumentsOf(session, survey).includes('app-server');
  return {
    ...evidence,
    facts: {
      ...facts,
      contextPercent,
      launch: originator === 'codex_exec' ? 'unattended' : 'attended',
      ...(isUnderDaemon && { terminal: {} }),
    },
    profile: profileOf(session, survey),
    account: accountOf(session, survey),
    title: follow(`${facts.configDir}/session_index.jsonl`, titleOf(id), survey.cache),
    hookEvents: evidence.hookEvents.filter((event) => !isReviewed(event)),
    transcriptEvents: [
      ...(turn ? [turn] : []),
      // A command that goes on running, such as a server, fires no hook after its approval.
      ...(settledAt
        ? [{ type: 'settled' as const, at: settledAt, actor: null, open: [LASTING_QUESTION] }]
        : []),
      ...evidence.hookEvents.flatMap((event) => silentReturn(event, survey)),
    ],
    ...(isUnderDaemon && { client: { program: 'codex', createdAt: creationOf(id), isAlone } }),
  };
}

/** A subagent that fails or is interrupted fires no hook, but its rollout says so. */
function silentReturn(event: SessionEvent, { cache }: Survey): SessionEvent[] {
  if (event.type !== 'delegated') return [];
  const { turn } = follow(event.transcript ?? null, ROLLOUT, cache);
  const hasBrokenOff = turn?.type === 'failed' || turn?.type === 'interrupted';
  return hasBrokenOff ? [{ type: 'returned', at: turn.at, agent: event.agent }] : [];
}
