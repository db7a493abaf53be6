// Requests from processes that stay running. `fetch` would add a quarter to their memory.
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';

export interface HttpRequest {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  headers?: Record<string, string>;
  /** Anything but bytes is sent as JSON. */
  body?: object;
  timeoutMs: number;
}

export interface HttpReply {
  status: number;
  text: string;
}

const LONGEST_REPLY = 16 * 1024 * 1024;

/** Rejects only when there was no whole answer, with a message that holds nothing of the request. */
export async function request(
  url: string,
  { method, headers, body, timeoutMs }: HttpRequest,
): Promise<HttpReply> {
  const isBytes = body instanceof Uint8Array;
  const payload = isBytes ? body : Buffer.from(body ? JSON.stringify(body) : '');
  const signal = AbortSignal.timeout(timeoutMs);
  const outgoing = (url.startsWith('https:') ? https : http).request(url, {
    method,
    signal,
    // A kept connection would outlive an unplugged cable, and a Bar has few to spare.
    agent: false,
    headers: {
      ...headers,
      ...(body && { 'Content-Type': isBytes ? 'application/octet-stream' : 'application/json' }),
      ...(method !== 'GET' && { 'Content-Length': payload.length }),
    },
  });
  // An early refusal can close the connection under the rest of the body.
  outgoing.on('error', () => undefined);
  try {
    const [reply] = (await once(outgoing.end(payload), 'response')) as [IncomingMessage];
    let text = '';
    for await (const part of reply.setEncoding('utf8')) {
      text += part as string;
      if (text.length > LONGEST_REPLY) throw new Error('the answer is too long');
    }
    return { status: reply.statusCode ?? 0, text };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(signal.aborted ? `no answer within ${timeoutMs / 1000} s` : (code ?? message), {
      cause: error,
    });
  }
}
