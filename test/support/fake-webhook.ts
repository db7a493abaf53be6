import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A webhook on loopback. It answers with each of `replies` in turn, and then with 200. */
export async function fakeWebhook() {
  const webhook = { url: '', received: [], replies: [] };
  const server = http.createServer(async (request, response) => {
    webhook.received.push({ headers: request.headers, ...(await json(request)) });
    const [status, headers] = webhook.replies.shift() ?? [200];
    response.writeHead(status, headers).end(`no such topic: ${request.url}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  webhook.url = `http://127.0.0.1:${server.address().port}/unguessable`;
  return webhook;
}
