// Asks Codex's daemon what its threads are doing, without joining any, which would keep it loaded.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import type { Connection } from '../../core/system/sources.ts';
import { connectToDaemon, type DaemonConnection, type DaemonMessage } from './daemon-connection.ts';

/** The menu waits for each reply, which usually takes a few milliseconds. */
const REPLY_WITHIN_MS = 250;

const replySchema = lazy(() => {
  const status = z.object({ type: z.string(), activeFlags: z.optional(z.array(z.string())) });
  return z.object({ thread: z.object({ status }) });
});
const aboutThreadSchema = lazy(() => z.object({ threadId: z.string() }));

export type ThreadStatus = z.infer<ReturnType<typeof replySchema>>['thread']['status'];

export interface StatusReader extends Connection {
  read: (threadIds: string[]) => Promise<Map<string, ThreadStatus>>;
}

export async function readThreadStatus(daemon: DaemonConnection, threadId: string): Promise<ThreadStatus> {
  const result = await daemon.call('thread/read', { threadId });
  return replySchema().safeParse(result).data?.thread.status ?? { type: 'notLoaded' };
}

/** `onChange` is called when a thread of the latest `read` changes its status, or the daemon goes. */
export async function openStatusReader(socketPath: string, onChange: () => void): Promise<StatusReader> {
  let followed: string[] = [];

  function onMessage({ method, params }: DaemonMessage, daemon: DaemonConnection): void {
    const threadId = aboutThreadSchema().safeParse(params).data?.threadId;
    if (!threadId) return;
    if (method === 'thread/status/changed' && followed.includes(threadId)) onChange();
    // The daemon joins every client to each new subagent, and only a client that has joined hears of a turn.
    if (method === 'turn/started') daemon.call('thread/unsubscribe', { threadId }).catch(() => undefined);
  }

  const daemon = await connectToDaemon(socketPath, {
    replyWithinMs: REPLY_WITHIN_MS,
    onMessage,
    onLost: onChange,
  });
  return {
    close: daemon.close,
    async read(threadIds) {
      followed = threadIds;
      const reads = threadIds.map(async (id) => [id, await readThreadStatus(daemon, id)] as const);
      return new Map(await Promise.all(reads));
    },
  };
}
