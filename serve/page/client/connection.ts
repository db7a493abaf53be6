import type { PageView } from '../../../render/page/view.ts';

/** The server says something every 3 s. A frozen one, or a cut link, closes nothing. */
const SILENCE_LIMIT_MS = 8000;
const RETRY_AFTER_MS = 1000;
const UNSEEN_LOOK_EVERY_MS = 5000;
/** A little longer than `serve` gives a command. */
const ACTION_LIMIT_MS = 35_000;

/** `refused`: the key in the page's address is not the hub's any more. */
export type Link = 'live' | 'lost' | 'refused';

export interface Follower {
  onView: (view: PageView) => void;
  onLink: (link: Link) => void;
  isSeen: () => boolean;
}

/** A stream does not tell why it failed. */
async function isRefused(): Promise<boolean> {
  if (!location.search) return false;
  const reply = await fetch(location.href, { signal: AbortSignal.timeout(RETRY_AFTER_MS) }).catch(
    () => undefined,
  );
  return reply?.status === 401;
}

export function followBoard(follower: Follower): void {
  const { onView, onLink, isSeen } = follower;
  const source = new EventSource(`events${location.search}`);
  let timer = setTimeout(fail, SILENCE_LIMIT_MS);

  function startAgain(): void {
    clearTimeout(timer);
    document.removeEventListener('visibilitychange', startAgain);
    followBoard(follower);
  }

  function rest(milliseconds: number): void {
    clearTimeout(timer);
    source.close();
    timer = setTimeout(startAgain, milliseconds);
    document.addEventListener('visibilitychange', startAgain);
  }

  function fail(): void {
    clearTimeout(timer);
    source.close();
    void isRefused().then((refused) => {
      onLink(refused ? 'refused' : 'lost');
      rest(refused ? SILENCE_LIMIT_MS : RETRY_AFTER_MS);
    });
  }

  function noteLife(): void {
    clearTimeout(timer);
    timer = setTimeout(fail, SILENCE_LIMIT_MS);
    onLink('live');
    // A browser has six connections for all of a site's tabs, so one in the background only keeps its title fresh.
    if (!isSeen()) rest(UNSEEN_LOOK_EVERY_MS);
  }

  source.addEventListener('error', fail);
  source.addEventListener('alive', noteLife);
  source.addEventListener('message', ({ data }: MessageEvent<string>) => {
    onView(JSON.parse(data) as PageView);
    noteLife();
  });
}

/** Returns what there is to tell the user, which is usually nothing. */
export async function requestAction(verb: string, key?: string, name?: string): Promise<string> {
  const reply = await fetch('actions', {
    method: 'POST',
    signal: AbortSignal.timeout(ACTION_LIMIT_MS),
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ verb, key, name }),
  });
  const { message, error } = (await reply.json()) as { message?: string; error?: string };
  return message ?? error ?? '';
}
