import type { PageView, Verb } from '../../../render/page-view.ts';

/** The server says something every 3 s. A frozen one, or a cut link, closes nothing. */
const SILENCE_LIMIT_MS = 8000;
const RETRY_AFTER_MS = 1000;

export function followBoard(onView: (view: PageView) => void, onLink: (isLive: boolean) => void): void {
  const source = new EventSource(`events${location.search}`);
  let watchdog = setTimeout(startAgain, SILENCE_LIMIT_MS);

  function startAgain(): void {
    clearTimeout(watchdog);
    source.close();
    onLink(false);
    setTimeout(() => followBoard(onView, onLink), RETRY_AFTER_MS);
  }

  function noteLife(): void {
    clearTimeout(watchdog);
    watchdog = setTimeout(startAgain, SILENCE_LIMIT_MS);
    onLink(true);
  }

  source.addEventListener('error', startAgain);
  source.addEventListener('alive', noteLife);
  source.addEventListener('message', ({ data }: MessageEvent<string>) => {
    onView(JSON.parse(data) as PageView);
    noteLife();
  });
}

/** Returns what there is to tell the user, which is usually nothing. */
export async function requestAction(verb: Verb, key?: string, name?: string): Promise<string> {
  const reply = await fetch('actions', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ verb, key, name }),
  });
  const { message, error } = (await reply.json()) as { message?: string; error?: string };
  return message ?? error ?? '';
}
