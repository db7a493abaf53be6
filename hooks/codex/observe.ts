import path from 'node:path';
import type { SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import type { StoredSession } from '../../core/store/event-log.ts';
import { tailFile } from '../../core/system/tail.ts';
import type { ObserverContext } from '../agent.ts';
import { hookEvidence, observeEach, readFlags } from '../shared/live-sessions.ts';
import { daemonClientOf } from './client.ts';
import { withDialogStates } from './dialogs.ts';
import { ROLLOUT, titleReducer } from './rollout.ts';
import { LASTING_QUESTION } from './translate.ts';

export function observeCodex(context: ObserverContext): Promise<Evidence[]> {
  // Sessions that have just ended are included, because their last usage figures may not have been read yet.
  for (const session of context.stored) reportUsage(session, context);
  const sessions = observeEach(context, (session) =>
    isAppThread(session) ? undefined : gatherEvidence(session, context),
  );
  return withDialogStates(sessions, context);
}

/** A thread that an app starts for its own use has no rollout, and fires nothing but Stop. */
function isAppThread({ info, entries }: StoredSession): boolean {
  return !info.transcript && entries.every(({ event }) => event.type === 'finished');
}

function profileOf({ info: { configDir } }: StoredSession, { system }: ObserverContext): string | null {
  if (!configDir || configDir === path.join(system.paths.userHome, '.codex')) return null;
  return (
    path.basename(configDir).replace(/^\.?(codex([-_.]|$))?/, '') || path.basename(path.dirname(configDir))
  );
}

function accountOf(session: StoredSession, context: ObserverContext): string {
  return `Codex ${profileOf(session, context) ?? ''}`.trim();
}

function reportUsage(session: StoredSession, context: ObserverContext): void {
  const { limits } = tailFile(session.info.transcript, ROLLOUT, context.cache);
  for (const [limit, windows] of Object.entries(limits)) {
    const account = accountOf(session, context) + (limit === 'codex' ? '' : ` ${limit}`);
    for (const window of windows) context.onUsage({ ...window, account, isDatedByApi: true });
  }
}

function gatherEvidence(session: StoredSession, context: ObserverContext): Evidence {
  const { id, info } = session;
  const evidence = hookEvidence(session);
  const { originator, source, reviewer, settings, turn, settledAt, contextPercent } = tailFile(
    info.transcript,
    ROLLOUT,
    context.cache,
  );
  // With automatic review the PermissionRequest hook still fires, but no dialog opens.
  const isAutoReviewed = (event: SessionEvent): boolean =>
    reviewer === 'auto_review' && event.type === 'asked' && event.ask.reason === 'approval';
  const isUnderDaemon =
    (originator === 'codex-tui' && source === 'vscode') || readFlags(session, context).includes('app-server');
  return {
    ...evidence,
    info: {
      ...info,
      ...settings,
      model: settings?.model ?? info.model,
      contextPercent,
      launch: originator === 'codex_exec' ? 'unattended' : 'attended',
      ...(isUnderDaemon && { terminal: {} }),
    },
    profile: profileOf(session, context),
    account: accountOf(session, context),
    title: tailFile(`${info.configDir}/session_index.jsonl`, titleReducer(id), context.cache),
    hookEvents: evidence.hookEvents.filter(
      (event) => !isAutoReviewed(event) && isConfirmed(event, session, context),
    ),
    transcriptEvents: [
      ...(turn ? [turn] : []),
      // A command that keeps running, such as a server, fires no hook after its approval, so its result in
      // the rollout closes the request.
      ...(settledAt
        ? [{ type: 'settled' as const, at: settledAt, actor: null, open: [LASTING_QUESTION] }]
        : []),
      ...evidence.hookEvents.flatMap((event) => readUnreportedReturn(event, context)),
    ],
    isInApprovedCall: isAwaitingResult(evidence.hookEvents.at(-1), settledAt),
    ...(isUnderDaemon && { client: daemonClientOf(session, originator) }),
  };
}

/** Whether the last that happened is a request, decided or not, whose call has given no result yet. */
function isAwaitingResult(last: SessionEvent | undefined, settledAt = 0): boolean {
  const isRequest = last?.type === 'asked' ? !last.lasting : last?.type === 'noted' && last.wasRequest;
  return Boolean(isRequest && last && last.at > settledAt);
}

/**
 * Another hook can refuse a Stop or a SubagentStop, and the turn then goes on. So neither counts while the
 * rollout still has that turn open.
 */
function isConfirmed(
  event: SessionEvent,
  { info, entries }: StoredSession,
  { cache }: ObserverContext,
): boolean {
  if (event.type !== 'finished' && event.type !== 'returned') return true;
  const launches = entries.flatMap((entry) => (entry.event.type === 'delegated' ? [entry.event] : []));
  const file =
    event.type === 'finished'
      ? info.transcript
      : launches.find(({ agent }) => agent === event.agent)?.transcript;
  const { hasOpenTurn, turn } = tailFile(file ?? null, ROLLOUT, cache);
  return !hasOpenTurn || event.at < (turn?.at ?? 0);
}

/** A subagent that fails or is interrupted fires no hook, but its rollout says so. */
function readUnreportedReturn(event: SessionEvent, { cache }: ObserverContext): SessionEvent[] {
  if (event.type !== 'delegated') return [];
  const { turn } = tailFile(event.transcript ?? null, ROLLOUT, cache);
  const hasBrokenOff = turn?.type === 'failed' || turn?.type === 'interrupted';
  return hasBrokenOff ? [{ type: 'returned', at: turn.at, agent: event.agent }] : [];
}
