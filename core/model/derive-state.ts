import type { Ask } from './events.ts';
import { type AgentStatus, type Evidence, isBlocking } from './evidence.ts';
import type { DerivedState } from './session.ts';
import { isFromTheFuture, type OpenRequest, replay, type Timeline } from './timeline.ts';

/** How long a hook may run ahead of the status that should confirm it. Measured: 250 ms at most. */
const STATUS_LAG_MS = 1000;
/** How long a request may come before the status that reports its dialog. */
const DIALOG_LAG_MS = 2000;

const PLAIN = { reason: null, detail: null, backgroundShell: false };

/** The state of a session. docs/states.md gives the same rules in prose. */
export function deriveState(evidence: Evidence, now: number): DerivedState {
  const timeline = replay(
    [...evidence.hookEvents, ...evidence.transcriptEvents].filter((event) => !isFromTheFuture(event, now)),
  );
  return evidence.status
    ? withStatus(evidence, timeline, evidence.status, now)
    : fromEvents(evidence, timeline);
}

function fromEvents(evidence: Evidence, timeline: Timeline): DerivedState {
  const blocking = timeline.requests.filter(({ lasting }) => !(lasting && timeline.running));
  const request = onScreen(blocking, evidence.undecided);
  if (request) return blocked(request.ask, request.at, 'A request has not been answered.');
  const since = timeline.turn?.at ?? evidence.openedAt;
  if (timeline.running) return working(since, 'A turn has begun and not ended.');
  const error = failure(timeline);
  if (error) return error;
  if (timeline.subagents.length > 0)
    return working(since, 'The turn is over, but a background agent is out.');
  return ready(timeline, since, timeline.shells > 0, 'No turn is running.');
}

function withStatus(evidence: Evidence, timeline: Timeline, status: AgentStatus, now: number): DerivedState {
  if (isBlocking(status)) return inDialog(evidence, timeline, status);

  const isAhead = (at: number): boolean => at > status.at && now - at < STATUS_LAG_MS;
  // A background agent's dialog is held back while other hooks run, so its request proves nothing yet.
  const request = timeline.requests.find(({ actor, at }) => actor === null && isAhead(at));
  if (request) return blocked(request.ask, request.at, 'A request has just been made; the status follows.');

  const error = failure(timeline);
  if (status.phase === 'busy') {
    return error && error.since >= status.at ? error : working(status.at, 'The agent says that it is busy.');
  }
  if (error) return error;

  const { turn, running, subagents } = timeline;
  if (turn && running && isAhead(turn.at))
    return working(turn.at, 'A turn has just begun; the status follows.');
  if (turn && running && status.phase === 'picker') return working(turn.at, 'A picker is open in mid-turn.');

  // Pickers and slash commands move the status's time too, so the end of the turn is the better age.
  const since = turn && !running && subagents.length === 0 ? Math.min(turn.at, status.at) : status.at;
  return ready(timeline, since, status.phase === 'shell', 'The agent says that its prompt is free.');
}

function inDialog({ undecided }: Evidence, timeline: Timeline, status: AgentStatus): DerivedState {
  const isApproval = status.phase === 'approval';
  const fits = ({ reason }: Ask): boolean =>
    status.phase === 'dialog' || isApproval === (reason === 'approval' || reason === 'plan');
  const requests = timeline.requests.filter(({ ask, reminder }) => fits(ask) && !reminder);
  const recent = requests.filter(({ at }) => at >= status.at - DIALOG_LAG_MS);
  const ask = (onScreen(recent, undecided) ?? requests.at(-1))?.ask ?? undecided.find(fits);
  const unnamed = { reason: isApproval ? 'approval' : 'question', detail: null } as const;
  return blocked(ask ?? unnamed, status.at, 'The agent says that a dialog is open.');
}

/** Hooks of parallel calls arrive in any order, while their dialogs open in the order of the calls. */
function onScreen(requests: OpenRequest[], undecided: Ask[]): OpenRequest | undefined {
  const inCallOrder = undecided.flatMap(({ call }) => requests.filter(({ ask }) => ask.call === call));
  return inCallOrder[0] ?? requests[0];
}

function blocked({ reason, detail }: Omit<Ask, 'call'>, since: number, rule: string): DerivedState {
  return { ...PLAIN, state: reason === 'approval' ? 'permission' : 'waiting', since, reason, detail, rule };
}

function failure({ turn }: Timeline): DerivedState | undefined {
  if (turn?.type !== 'failed') return undefined;
  const rule = 'The last turn ended in an error, and no other has begun.';
  return { ...PLAIN, state: 'error', since: turn.at, reason: turn.reason, detail: turn.detail, rule };
}

function working(since: number, rule: string): DerivedState {
  return { ...PLAIN, state: 'working', since, rule };
}

function ready({ turn }: Timeline, since: number, backgroundShell: boolean, rule: string): DerivedState {
  const reason = turn?.type === 'finished' ? 'done' : null;
  return { ...PLAIN, state: 'ready', since, reason, backgroundShell, rule };
}
