// The page's connection to `serve`: the event stream of boards, with reconnection, and the page's requests.
import type { TimelineView } from '../../../render/page/timeline-view.ts';
import {
  type AnswerView,
  type FullTextView,
  type PageView,
  SECRET_HEADER,
} from '../../../render/page/view.ts';

/**
 * The server sends a board or a heartbeat every 2 s. A frozen server or a broken network does not close the
 * stream, so silence is the only sign of either.
 */
const SILENCE_LIMIT_MS = 8000;
const RETRY_AFTER_MS = 1000;
const BACKGROUND_POLL_MS = 5000;
/** This timeout is a little longer than the one that `serve` gives a command. */
const ACTION_TIMEOUT_MS = 35_000;

/** `refused`: the hub no longer accepts the viewer key in the page's URL. */
export type ConnectionState = 'live' | 'lost' | 'refused';

export interface BoardListener {
  onView: (view: PageView) => void;
  onConnectionState: (state: ConnectionState) => void;
  isVisible: () => boolean;
}

/**
 * An EventSource does not say why it failed, so a plain request checks whether the viewer key was refused.
 */
async function checkKeyRefused(): Promise<boolean> {
  if (!location.search) return false;
  const reply = await fetch(location.href, { signal: AbortSignal.timeout(RETRY_AFTER_MS) }).catch(
    () => undefined,
  );
  return reply?.status === 401;
}

export function followBoard(listener: BoardListener): void {
  const { onView, onConnectionState, isVisible } = listener;
  const source = new EventSource(`events${location.search}`);
  let timer = setTimeout(fail, SILENCE_LIMIT_MS);

  function reconnect(): void {
    clearTimeout(timer);
    document.removeEventListener('visibilitychange', reconnect);
    followBoard(listener);
  }

  function reconnectAfter(milliseconds: number): void {
    clearTimeout(timer);
    source.close();
    timer = setTimeout(reconnect, milliseconds);
    document.addEventListener('visibilitychange', reconnect);
  }

  function fail(): void {
    clearTimeout(timer);
    source.close();
    void checkKeyRefused().then((refused) => {
      onConnectionState(refused ? 'refused' : 'lost');
      reconnectAfter(refused ? SILENCE_LIMIT_MS : RETRY_AFTER_MS);
    });
  }

  function onHeartbeat(): void {
    clearTimeout(timer);
    timer = setTimeout(fail, SILENCE_LIMIT_MS);
    onConnectionState('live');
    // A browser allows six connections for all of a site's tabs, so a background tab disconnects, and polls
    // only to keep its title up to date.
    if (!isVisible()) reconnectAfter(BACKGROUND_POLL_MS);
  }

  source.addEventListener('error', fail);
  source.addEventListener('alive', onHeartbeat);
  source.addEventListener('message', ({ data }: MessageEvent<string>) => {
    onView(JSON.parse(data) as PageView);
    onHeartbeat();
  });
}

async function get<View>(route: string, parameter: string, value: string): Promise<View> {
  const query = new URLSearchParams(location.search);
  query.set(parameter, value);
  const reply = await fetch(`${route}?${query}`, { signal: AbortSignal.timeout(SILENCE_LIMIT_MS) });
  if (!reply.ok) throw new Error(`${route} was refused with status ${reply.status}.`);
  return (await reply.json()) as View;
}

/** Throws if `serve` does not answer, or if the session no longer has a full text. */
export function fetchFullText(key: string): Promise<FullTextView> {
  return get('full-text', 'session', key);
}

export function fetchTimeline(daysAgo: number): Promise<TimelineView> {
  return get('history', 'daysAgo', String(daysAgo));
}

export interface ActionOutcome {
  /** What to tell the user, which is usually nothing. */
  message: string;
  /** The session that the action was on, if any. */
  key?: string;
}

interface PostReply extends ActionOutcome {
  ok?: boolean;
}

/** A refusal's error becomes the reply's message. */
async function post(route: string, body: object, headers: Record<string, string> = {}): Promise<PostReply> {
  const response = await fetch(route, {
    method: 'POST',
    signal: AbortSignal.timeout(ACTION_TIMEOUT_MS),
    headers: { 'Content-Type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
  const reply = (await response.json()) as Partial<PostReply> & { error?: string };
  return { ...reply, message: reply.message ?? reply.error ?? '' };
}

export async function requestAction(verb: string, key?: string, name?: string): Promise<ActionOutcome> {
  const reply = await post('actions', { verb, key, name });
  return { message: reply.message, key: reply.key ?? key };
}

export function sendAnswer(request: string, answer: AnswerView, secret: string): Promise<PostReply> {
  return post('answers', { request, answer }, { [SECRET_HEADER]: secret });
}
