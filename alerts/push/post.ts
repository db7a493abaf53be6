// The request of a push. One request suits ntfy, Slack, Discord and any other webhook, since a URL does not say
// which of them it leads to.
import { messageOf } from '../../core/base/errors.ts';
import { type HttpReply, request } from '../../core/system/http.ts';
import type { AlertMessage } from '../../render/alert-message.ts';
import { escapeMarkup } from '../../render/markup.ts';

export const POST_TIMEOUT_MS = 10_000;
/** The wait after a 429 that names none. */
const DEFAULT_RATE_LIMIT_MS = 60_000;
const DISCORD_SUPPRESS_EMBEDS = 4;

/** These have ntfy take the title and the message from the JSON. Other servers ignore them. */
const NTFY_HEADERS = { 'X-Template': 'yes', 'X-Title': '{{.ntfy.title}}', 'X-Message': '{{.ntfy.message}}' };

export interface PushFailure {
  /** It holds nothing of the URL, and nothing that the server sent, which may quote the URL. */
  cause: string;
  requestedWaitMs: number;
}

/** ntfy turns a backslash and an n into a line break, unless an invisible word joiner stands between them. */
function forNtfy(text: string): string {
  return text.replaceAll('\\n', '\\\u2060n');
}

/** Each service's fields keep a session's text from becoming markup, a mention or a preview. */
function bodyOf(alert: AlertMessage): object {
  const text = `${alert.title}\n${alert.message}`;
  const forSlack = { text: escapeMarkup(text), mrkdwn: false, unfurl_links: false, unfurl_media: false };
  const forDiscord = {
    content: text.replace(/[\\*_~`|<>[\]#]/g, '\\$&'),
    allowed_mentions: { parse: [] },
    flags: DISCORD_SUPPRESS_EMBEDS,
  };
  const ntfy = { title: forNtfy(alert.title), message: forNtfy(alert.message) };
  return { ...alert, ntfy, ...forSlack, ...forDiscord };
}

function requestedWaitIn({ status, retryAfter = '' }: HttpReply, now: number): number {
  const named = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - now;
  if (!Number.isNaN(named)) return named;
  return status === 429 ? DEFAULT_RATE_LIMIT_MS : 0;
}

/** Returns undefined if the push arrived. A redirect is not followed, since it could lead anywhere. */
export async function postMessage(
  url: string,
  alert: AlertMessage,
  now: number,
): Promise<PushFailure | undefined> {
  try {
    const headers = { 'User-Agent': 'claudebar', ...NTFY_HEADERS };
    const reply = await request(url, {
      method: 'POST',
      headers,
      body: bodyOf(alert),
      timeoutMs: POST_TIMEOUT_MS,
    });
    if (reply.status >= 200 && reply.status < 300) return undefined;
    return { cause: `HTTP ${reply.status}`, requestedWaitMs: requestedWaitIn(reply, now) };
  } catch (error) {
    return { cause: messageOf(error), requestedWaitMs: 0 };
  }
}
