// No hook reports an approval, so Codex's daemon is asked whether an open request still has its dialog.
import { isDeepStrictEqual } from 'node:util';
import { timelineOf } from '../../core/model/derive-state.ts';
import type { SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import type { OpenRequest } from '../../core/model/timeline.ts';
import type { Sources } from '../../core/system/sources.ts';
import type { ObserverContext } from '../agent.ts';
import { readFlags } from '../shared/live-sessions.ts';
import { socketIn, STANDALONE_FLAG } from './client.ts';
import { type DialogMemory, judgeDialogs } from './dialog-rules.ts';
import type { ThreadStatus } from './thread-status.ts';

/** A thread with open requests for approval: a session's own, or a subagent's. */
interface AskingThread {
  id: string;
  session: Evidence;
  socket: string;
  requests: OpenRequest[];
}

export async function withDialogStates(sessions: Evidence[], context: ObserverContext): Promise<Evidence[]> {
  const threads = sessions.flatMap((session) => askingThreadsOf(session, context));
  const statuses = await readStatuses(threads, context.cache.sources);
  const memories = context.cache.table<DialogMemory>('codex dialogs');
  const now = context.system.now();

  function withVerdict(evidence: Evidence, { id, requests }: AskingThread): Evidence {
    const earlier = memories.get(id) ?? { passed: [] };
    const { withoutDialog, decided, memory } = judgeDialogs(requests, statuses.get(id), earlier, now);
    if (!isDeepStrictEqual(memory, earlier)) memories.set(id, memory);
    return {
      ...evidence,
      withoutDialog: [...(evidence.withoutDialog ?? []), ...withoutDialog],
      transcriptEvents: [...evidence.transcriptEvents, ...(decided ? [answerTo(decided)] : [])],
    };
  }

  return sessions.map((own) => threads.filter(({ session }) => session === own).reduce(withVerdict, own));
}

function askingThreadsOf(session: Evidence, context: ObserverContext): AskingThread[] {
  const { id, info } = session;
  const approvals = timelineOf(session).requests.filter(({ ask }) => ask.reason === 'approval');
  if (approvals.length === 0 || !info.configDir || readFlags(session, context).includes(STANDALONE_FLAG))
    return [];
  const socket = socketIn(info.configDir);
  return [...new Set(approvals.map(({ actor }) => actor))].map((actor) => ({
    id: actor ?? id,
    session,
    socket,
    requests: approvals.filter((request) => request.actor === actor),
  }));
}

/** The threads of a daemon that does not answer are left out. */
async function readStatuses(threads: AskingThread[], sources: Sources): Promise<Map<string, ThreadStatus>> {
  const sockets = [...new Set(threads.map(({ socket }) => socket))];
  const replies = sockets
    .filter((socket) => sources.statOf(socket)?.isSocket())
    .map((socket) =>
      sources.askProgram(
        socket,
        // The code is imported on use, so that no other read loads the WebSocket library.
        async (onChange) => (await import('./thread-status.ts')).openStatusReader(socket, onChange),
        (reader) => reader.read(threads.filter((thread) => thread.socket === socket).map(({ id }) => id)),
      ),
    );
  return new Map((await Promise.all(replies)).flatMap((statuses) => [...(statuses ?? [])]));
}

/** It has the request's own time, so that it cannot close a later request for the same call. */
function answerTo({ at, actor, ask }: OpenRequest): SessionEvent {
  return { type: 'answered', at, actor, call: ask.call };
}
