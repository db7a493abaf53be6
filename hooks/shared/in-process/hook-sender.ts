// Runs inside an agent's process. Queues messages and hands each to the hook in a child process, one at a
// time. It neither throws nor makes the agent wait.
import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { homedir } from 'node:os';
import type { SessionEvent } from '../../../core/model/events.ts';
import { resolveUserPath } from '../../../core/system/paths.ts';
import { WAIT_ARGUMENT } from '../../agent.ts';
import { passOnReply, type Responder } from './waiting-hook.ts';

/**
 * The launcher's path, which install defines at the top of the bundle. It may begin with ~, so that a plugin
 * which is synced to another computer works there too.
 */
declare const CLAUDEBAR_LAUNCHER: string;

type Undated<Event> = Event extends unknown ? Omit<Event, 'at'> : never;
export type UndatedEvent = Undated<SessionEvent>;

export interface Message {
  id: string;
  event: UndatedEvent;
  cwd: string;
  unattended?: boolean;
  title?: string;
  model?: string;
  contextPercent?: number;
}

/** A message with a `responder` is a request that the plugin could answer. */
export type Send = (message: Message, responder?: Responder) => void;

interface QueuedMessage {
  payload: string;
  responder: Responder | undefined;
}

const MOST_QUEUED = 200;
const HOOK_TIMEOUT_MS = 5000;

/** `onRecorded` is called, perhaps more than once, when the next hook may start. */
function startHook(
  agent: string,
  { payload, responder }: QueuedMessage,
  onRecorded: () => void,
): ChildProcess {
  const launcher = resolveUserPath(CLAUDEBAR_LAUNCHER, homedir());
  const output = responder ? 'pipe' : 'ignore';
  const child = spawn(launcher, ['hook', agent, ...(responder ? [WAIT_ARGUMENT] : [])], {
    stdio: ['pipe', output, output],
  });
  child.on('error', onRecorded).on('exit', onRecorded);
  child.stdin?.on('error', () => undefined).end(payload);
  // A hook that goes on to wait for an answer closes its stderr first.
  child.stderr?.on('error', onRecorded).on('end', onRecorded).resume();
  if (responder && child.stdout) passOnReply(child.stdout, responder);
  // Do not keep the agent from quitting: the board sees the end of a session when its process is gone.
  for (const handle of [child, child.stdout, child.stderr]) (handle as Partial<Socket> | null)?.unref?.();
  return child;
}

export function openHookSender(agent: string): Send {
  const queue: QueuedMessage[] = [];
  let isBusy = false;
  let lastAt = 0;

  function deliverNext(): void {
    const next = queue.shift();
    isBusy = next !== undefined;
    if (!next) return;
    try {
      let isDone = false;
      const child = startHook(agent, next, () => {
        clearTimeout(timer);
        if (!isDone) deliverNext();
        isDone = true;
      });
      const timer = setTimeout(() => child.kill('SIGKILL'), HOOK_TIMEOUT_MS);
      timer.unref();
    } catch {
      deliverNext();
    }
  }

  return (message, responder) => {
    // Events are ordered by their time, so no two may have the same one.
    const at = Math.max(lastAt + 1, Date.now());
    lastAt = at;
    const event = { ...message.event, at };
    const payload = JSON.stringify({
      ...message,
      pid: process.pid,
      event,
      capabilities: responder?.capabilities,
    });
    queue.push({ payload, responder });
    if (queue.length > MOST_QUEUED) queue.shift();
    if (!isBusy) deliverNext();
  };
}

/** Wraps every function that the agent calls, so that an error in claudebar never reaches the agent. */
export function ignoringErrors<Args extends unknown[]>(
  handler: (...args: Args) => void,
): (...args: Args) => void {
  return (...args) => {
    try {
      handler(...args);
    } catch {
      // Most likely an event of an unknown shape, which is skipped.
    }
  };
}
