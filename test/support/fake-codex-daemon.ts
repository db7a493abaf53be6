// Codex's daemon with one session, as a second client sees it.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';
import { rulesFileIn } from '../../hooks/codex/answering/route.ts';
import { socketIn } from '../../hooks/codex/client.ts';
import { write } from './files.ts';

export async function fakeCodexDaemon(world, threadId, rollout) {
  const server = http.createServer();
  const sockets = new WebSocketServer({ server });
  const joined = new Set();
  const broadcast = (method, params) =>
    joined.forEach((client) => client.send(JSON.stringify({ method, params })));
  let nextId = 0;

  function statusOf(thread) {
    const isAsking = daemon.open.some(({ params }) => params.threadId === thread);
    return daemon.isLoaded
      ? { type: 'active', activeFlags: isAsking ? ['waitingOnApproval'] : [] }
      : { type: 'notLoaded' };
  }
  const announce = (thread) =>
    daemon.notifyAll('thread/status/changed', { threadId: thread, status: statusOf(thread) });

  const daemon = {
    isLoaded: true,
    open: [],
    /** The results that counted. */
    results: [],
    methods: [],
    clients: () => sockets.clients.size,
    /** Replaces the reply to every `thread/read`. */
    onRead: undefined,
    notifyAll: (method, params) =>
      sockets.clients.forEach((client) => client.send(JSON.stringify({ method, params }))),
    dropClients: () => sockets.clients.forEach((client) => client.terminate()),
    /** Runs when a client's result arrives, before the daemon looks at it. */
    beforeResult() {},
    ask(method, params) {
      const id = nextId++;
      const request = {
        id,
        method,
        params: { threadId, turnId: 'turn', itemId: `item-${id}`, startedAtMs: world.now, ...params },
      };
      daemon.open.push(request);
      announce(request.params.threadId);
      return request;
    },
    resolve({ id, params }, result) {
      if (!daemon.open.some((request) => request.id === id)) return;
      daemon.open = daemon.open.filter((request) => request.id !== id);
      daemon.results.push(result);
      announce(params.threadId);
      broadcast('serverRequest/resolved', { threadId, requestId: id });
      if (result.decision === 'decline')
        broadcast('item/completed', { item: { id: params.itemId, status: 'declined' } });
      if (result.decision === 'cancel')
        broadcast('turn/completed', { turn: { id: 'turn', status: 'interrupted' } });
      if (result.decision?.acceptWithExecpolicyAmendment)
        write(rulesFileIn(`${world.home}/.codex`), 'prefix_rule()\n');
      if (result.answers)
        fs.appendFileSync(
          rollout,
          `${JSON.stringify({ payload: { call_id: params.itemId, output: JSON.stringify(result) } })}\n`,
        );
    },
  };

  function onMessage(client, { id, method, params, result }) {
    const reply = (value) => client.send(JSON.stringify({ id, result: value }));
    if (!method) {
      const request = daemon.open.find((open) => open.id === id);
      daemon.beforeResult();
      return request && daemon.resolve(request, result);
    }
    daemon.methods.push(method);
    if (method === 'thread/read' && daemon.onRead) return daemon.onRead(client, reply);
    if (id !== undefined)
      reply(method === 'thread/read' ? { thread: { status: statusOf(params.threadId) } } : {});
    if (method !== 'thread/resume') return;
    joined.add(client);
    for (const request of daemon.open) client.send(JSON.stringify(request));
  }

  sockets.on('connection', (client) => client.on('message', (frame) => onMessage(client, JSON.parse(frame))));
  const address = `${process.env.TMPDIR}/${crypto.randomUUID().slice(0, 8)}.sock`;
  const link = socketIn(`${world.home}/.codex`);
  await once(server.listen(address), 'listening');
  fs.mkdirSync(path.dirname(link), { recursive: true });
  fs.symlinkSync(address, link);
  daemon.stop = () => server.close();
  onTestFinished(daemon.stop);
  return daemon;
}
