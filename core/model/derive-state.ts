import { type Ask, type SessionEvent, UNNAMED_CALL } from './events.ts';
import { type AgentStatus, type Evidence, isBlocking } from './evidence.ts';
import type { LastWords } from './last-words.ts';
import { LONGEST_SLEEP_MS } from './row.ts';
import type { DerivedState } from './session.ts';
import { endsTurn, isFromTheFuture, type OpenRequest, replay, type Timeline } from './timeline.ts';

/** How long the agent's status may lag behind a hook's event. The longest lag measured is 250 ms. */
export const STATUS_LAG_MS = 1000;
/** How much older a request may be than the status that reports its dialog. */
const DIALOG_LAG_MS = 2000;
/** A wake-up that is this late was cancelled. */
const WAKE_UP_LAG_MS = 60_000;

const DEFAULTS = { reason: null, detail: null, backgroundShell: false, wakesAfter: null, suspended: false };

/** A state, with what a blocked session asks or what a ready one last said. */
type Derivation = DerivedState & { ask?: Ask; lastWords?: LastWords };

/** Derives a session's state from its evidence. docs/states.md gives the same rules in prose. */
export function deriveState(evidence: Evidence, now: number): Derivation {
  const timeline = timelineOf(withoutMisdatedProgress(evidence, now));
  const { status, isSuspended } = evidence;
  const derived = status ? fromStatus(evidence, timeline, status, now) : fromEvents(evidence, timeline);
  const withBadges = derived.state === 'ready' ? withNextTurn(derived, evidence, now) : derived;
  return isSuspended ? whileSuspended(withBadges, evidence) : withBadges;
}

export function timelineOf({ hookEvents, transcriptEvents }: Evidence): Timeline {
  const timeline = replay([...hookEvents, ...transcriptEvents]);
  const { requests } = timeline;
  return { ...timeline, requests: requests.filter((one) => !isAskedAgain(one, requests, transcriptEvents)) };
}

/**
 * A call that is made again has the same key, so the transcript seems to leave the earlier request open. But only
 * as many requests are open as it has undecided calls with that key, and those are the newest.
 */
function isAskedAgain(
  request: OpenRequest,
  requests: OpenRequest[],
  transcriptEvents: SessionEvent[],
): boolean {
  const { actor, ask, at, lasting } = request;
  if (lasting || ask.call === UNNAMED_CALL) return false;
  const undecided = transcriptEvents
    .flatMap((event) => (event.type === 'settled' && event.actor === actor ? event.open : []))
    .filter((call) => call === ask.call);
  const newer = requests.filter(
    (other) => other.actor === actor && other.ask.call === ask.call && other.at > at,
  );
  return undecided.length > 0 && newer.length >= undecided.length;
}

/**
 * After the clock was set back, a transcript's earlier prompts and results would sort after new hook events,
 * and close their requests. The end of a turn is kept, since no hook may have reported it.
 */
function withoutMisdatedProgress(evidence: Evidence, now: number): Evidence {
  const lastHookEvent = evidence.hookEvents.at(-1);
  if (!lastHookEvent || isFromTheFuture(lastHookEvent, now)) return evidence;
  const transcriptEvents = evidence.transcriptEvents.filter(
    (event) => !isFromTheFuture(event, now) || endsTurn(event),
  );
  return { ...evidence, transcriptEvents };
}

/** A session that goes on by itself, in a loop or in a team, is not done. */
function withNextTurn(idle: Derivation, evidence: Evidence, now: number): Derivation {
  const { wakesAt = -Infinity, isIntermediateTurn } = evidence;
  const willWake = now < wakesAt + WAKE_UP_LAG_MS && wakesAt - idle.since <= LONGEST_SLEEP_MS;
  return {
    ...idle,
    reason: isIntermediateTurn ? null : idle.reason,
    wakesAfter: willWake ? Math.max(0, wakesAt - idle.since) : null,
  };
}

/** A stopped process does no work and does not wake. A dialog, an error or a result still waits in it. */
function whileSuspended(derived: Derivation, { activity }: Evidence): Derivation {
  if (derived.state !== 'working') return { ...derived, suspended: true, wakesAfter: null };
  const since = Math.max(derived.since, activity?.lastAt ?? 0);
  return { ...DEFAULTS, state: 'ready', since, suspended: true, rule: 'Its process is stopped in mid-turn.' };
}

function fromEvents(evidence: Evidence, timeline: Timeline): Derivation {
  const blocking = timeline.requests.filter(
    (one) => !(one.lasting && timeline.running) && !evidence.withoutDialog?.includes(one),
  );
  const request = requestOnScreen(blocking, evidence.undecided);
  if (request) return blocked(request.ask, request.at, 'A request has not been answered.');
  const since = timeline.turn?.at ?? evidence.fallbackSince;
  if (timeline.running) return working(since, 'A turn has begun and not ended.');
  const error = errorStateOf(timeline);
  if (error) return error;
  if (timeline.subagents.length > 0)
    return working(since, 'The turn is over, but a background agent is out.');
  return ready(timeline, since, timeline.shells > 0, 'No turn is running.');
}

function fromStatus(evidence: Evidence, timeline: Timeline, status: AgentStatus, now: number): Derivation {
  if (status.phase === 'startup') {
    const rule = 'Its process has a terminal, and has not begun a session.';
    return { ...DEFAULTS, state: 'waiting', since: status.at, reason: 'startup', rule };
  }
  if (isBlocking(status)) return fromDialog(evidence, timeline, status);

  const isAheadOfStatus = (at: number): boolean => at > status.at && Math.abs(now - at) < STATUS_LAG_MS;
  // Only the main thread's requests count here. A background subagent's dialog is held back while other hooks
  // run, so its request does not prove that a dialog is open.
  const request = timeline.requests.find(
    ({ actor, at, reminder }) => actor === null && !reminder && isAheadOfStatus(at),
  );
  if (request) return blocked(request.ask, request.at, 'A request has just been made; the status follows.');

  const error = errorStateOf(timeline);
  if (status.phase === 'busy') {
    const hasFailedSince = error && !isEarlier({ at: error.since }, status, now);
    return hasFailedSince ? error : working(status.at, 'The agent says that it is busy.');
  }
  if (error) return error;

  const { turn, running, subagents } = timeline;
  if (turn && running && isAheadOfStatus(turn.at))
    return working(turn.at, 'A turn has just begun; the status follows.');
  if (turn && running && status.phase === 'picker') return working(turn.at, 'A picker is open in mid-turn.');

  // Pickers and slash commands also update the status's time, so the turn's end is a better `since`.
  const since = turn && !running && subagents.length === 0 ? Math.min(turn.at, status.at) : status.at;
  return ready(timeline, since, status.phase === 'shell', 'The agent says that its prompt is free.');
}

/** Whether a fact came before a status, even if the clock was set back between the two. */
function isEarlier(fact: { at: number }, status: AgentStatus, now: number): boolean {
  return fact.at < status.at || (isFromTheFuture(fact, now) && !isFromTheFuture(status, now));
}

function fromDialog({ undecided }: Evidence, timeline: Timeline, status: AgentStatus): Derivation {
  const isApproval = status.phase === 'approval';
  const fitsDialog = ({ reason }: Ask): boolean =>
    status.phase === 'dialog' || isApproval === (reason === 'approval' || reason === 'plan');
  const requests = timeline.requests.filter(({ ask, reminder }) => fitsDialog(ask) && !reminder);
  const recent = requests.filter(({ at }) => at >= status.at - DIALOG_LAG_MS);
  const ask = (requestOnScreen(recent, undecided) ?? requests.at(-1))?.ask ?? undecided.find(fitsDialog);
  const unnamed: Ask = { reason: isApproval ? 'approval' : 'question', detail: null, call: UNNAMED_CALL };
  return blocked(ask ?? unnamed, status.at, 'The agent says that a dialog is open.');
}

/**
 * Picks the request whose dialog is on screen. The hooks of parallel tool calls arrive in any order, but
 * their dialogs open in the order of the calls.
 */
function requestOnScreen(requests: OpenRequest[], undecided: Ask[]): OpenRequest | undefined {
  const inCallOrder = undecided.flatMap(({ call }) => requests.filter(({ ask }) => ask.call === call));
  return inCallOrder[0] ?? requests[0];
}

function blocked(ask: Ask, since: number, rule: string): Derivation {
  const { reason, detail } = ask;
  return {
    ...DEFAULTS,
    state: reason === 'approval' ? 'permission' : 'waiting',
    since,
    reason,
    detail,
    ask,
    rule,
  };
}

function errorStateOf({ turn }: Timeline): DerivedState | undefined {
  if (turn?.type !== 'failed') return undefined;
  const rule = 'The last turn ended in an error, and no other has begun.';
  return { ...DEFAULTS, state: 'error', since: turn.at, reason: turn.reason, detail: turn.detail, rule };
}

function working(since: number, rule: string): DerivedState {
  return { ...DEFAULTS, state: 'working', since, rule };
}

function ready({ turn }: Timeline, since: number, backgroundShell: boolean, rule: string): Derivation {
  const idle = { ...DEFAULTS, state: 'ready', since, backgroundShell, rule } as const;
  return turn?.type === 'finished' ? { ...idle, reason: 'done', lastWords: turn.lastWords } : idle;
}
