// Runs inside an agent. It hands each message to the hook in a child process, one at a time, and neither throws
// nor makes the agent wait.
import { spawn } from 'node:child_process';
import type { SessionEvent } from '../../../core/model/events.ts';

/** Install puts this constant in front of the bundle. */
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

export type Send = (message: Message) => void;

const MOST_WAITING = 200;
const HOOK_TIMEOUT_MS = 5000;

export function openHookSender(agent: string): Send {
  const waiting: string[] = [];
  let isBusy = false;
  let at = 0;

  function deliverNext(): void {
    const payload = waiting.shift();
    isBusy = payload !== undefined;
    if (payload === undefined) return;
    try {
      const child = spawn(CLAUDEBAR_LAUNCHER, ['hook', agent], { stdio: ['pipe', 'ignore', 'ignore'] });
      const timer = setTimeout(() => child.kill('SIGKILL'), HOOK_TIMEOUT_MS);
      let isDone = false;
      const done = (): void => {
        clearTimeout(timer);
        if (!isDone) deliverNext();
        isDone = true;
      };
      child.on('error', done).on('exit', done);
      child.stdin.on('error', () => undefined).end(payload);
      // The agent may quit without waiting: its process being gone says the rest.
      timer.unref();
      child.unref();
    } catch {
      deliverNext();
    }
  }

  return (message) => {
    // No two alike, because the time is what orders them.
    at = Math.max(at + 1, Date.now());
    waiting.push(JSON.stringify({ ...message, pid: process.pid, event: { ...message.event, at } }));
    if (waiting.length > MOST_WAITING) waiting.shift();
    if (!isBusy) deliverNext();
  };
}

/** For every function that the agent calls. */
export function harmless<Args extends unknown[]>(handler: (...args: Args) => void): (...args: Args) => void {
  return (...args) => {
    try {
      handler(...args);
    } catch {
      // An event of a shape that we do not know.
    }
  };
}
