// Runs inside an agent's process. Queues messages and hands each to the hook in a child process, one at a
// time. It neither throws nor makes the agent wait.
import { spawn } from 'node:child_process';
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

const MOST_QUEUED = 200;
const HOOK_TIMEOUT_MS = 5000;

function findLauncher(): string {
  return resolveUserPath(CLAUDEBAR_LAUNCHER, homedir());
}

/** This hook stays out of the queue, since it runs for as long as its dialog is open. If answering is off, it leaves at once. */
function startWaitingHook(agent: string, payload: string, responder: Responder): void {
  const child = spawn(findLauncher(), ['hook', agent, WAIT_ARGUMENT], { stdio: ['pipe', 'pipe', 'ignore'] });
  child.on('error', () => undefined).unref();
  child.stdin.on('error', () => undefined).end(payload);
  passOnReply(child.stdout, responder);
  // Bun's pipes may lack this method.
  (child.stdout as Partial<Socket>).unref?.();
}

export function openHookSender(agent: string): Send {
  const queue: string[] = [];
  let isBusy = false;
  let lastAt = 0;

  function deliverNext(): void {
    const payload = queue.shift();
    isBusy = payload !== undefined;
    if (payload === undefined) return;
    try {
      const child = spawn(findLauncher(), ['hook', agent], { stdio: ['pipe', 'ignore', 'ignore'] });
      const timer = setTimeout(() => child.kill('SIGKILL'), HOOK_TIMEOUT_MS);
      let isDone = false;
      const done = (): void => {
        clearTimeout(timer);
        if (!isDone) deliverNext();
        isDone = true;
      };
      child.on('error', done).on('exit', done);
      child.stdin.on('error', () => undefined).end(payload);
      // Do not keep the agent from quitting: the board sees the end of a session when its process is gone.
      timer.unref();
      child.unref();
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
    if (responder) return ignoringErrors(startWaitingHook)(agent, payload, responder);
    queue.push(payload);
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
