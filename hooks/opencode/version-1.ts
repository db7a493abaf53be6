// Runs inside OpenCode 1: maps its plugin hooks and events to calls on the session tracker.
import { ignoringErrors, type Send } from '../shared/in-process/hook-sender.ts';
import { askQuestions } from '../shared/requests/questions.ts';
import { askForPermission, type ToolInput } from './approvals.ts';
import { failureEvent, openSessionTracker } from './session-tracker.ts';
import { respondToPermission, respondToQuestions, type Version1Client } from './version-1-answers.ts';

interface Properties {
  id: string;
  sessionID: string;
  requestID: string;
  reply?: string;
  permission?: string;
  patterns?: string[];
  always?: string[];
  metadata?: { command?: string; diff?: string };
  tool?: { callID?: string };
  questions?: { custom?: boolean }[];
  part?: {
    type?: string;
    text?: string;
    synthetic?: boolean;
    time?: { end?: number };
    callID?: string;
    state?: { input?: ToolInput };
  };
  status?: { type: string };
  error?: { name?: string; data?: { message?: string; statusCode?: number } };
  info?: {
    id: string;
    parentID?: string;
    title?: string;
    role?: string;
    modelID?: string;
    tokens?: { total?: number };
  };
}

const UNTITLED = /^(New|Child) session - \d{4}-/;

/** OpenCode awaits each hook, so the handler is wrapped to return a promise that never rejects. */
function asAsyncHook<Args extends unknown[]>(
  handler: (...args: Args) => void,
): (...args: Args) => Promise<void> {
  return (...args) => Promise.resolve(ignoringErrors(handler)(...args));
}

export function version1Hooks(
  send: Send,
  directory: string,
  argv: string[],
  client?: Version1Client,
): object {
  const isServer = argv.some((word) => /^(serve|web|acp)$/.test(word));
  const tracker = openSessionTracker(
    send,
    directory,
    argv.includes('run') ? 'script' : isServer ? 'server' : 'terminal',
  );
  const contextWindows = new Map<string, number>();
  const refused = new Set<string>();

  function onEvent(type: string, { sessionID: session, info, ...event }: Properties): void {
    switch (type) {
      case 'session.created':
      case 'session.updated':
        if (!info) return;
        tracker.setParent(info.id, info.parentID);
        return tracker.note(info.id, { title: UNTITLED.test(info.title ?? '') ? undefined : info.title });
      case 'message.updated': {
        const tokens = info?.tokens?.total;
        const window = contextWindows.get(session);
        const contextPercent = tokens && window ? Math.floor((100 * tokens) / window) : undefined;
        return info?.role === 'assistant'
          ? tracker.note(session, { model: info.modelID, contextPercent })
          : undefined;
      }
      case 'session.status': {
        const wasRefused = refused.delete(session);
        if (event.status?.type !== 'idle') return tracker.begin(session);
        return tracker.end(
          session,
          wasRefused ? { type: 'interrupted' } : { type: 'finished', background: null },
        );
      }
      case 'session.error': {
        const { name, data } = event.error ?? {};
        return tracker.end(
          session,
          name === 'MessageAbortedError'
            ? { type: 'interrupted' }
            : failureEvent(data?.message ?? name, data?.statusCode),
        );
      }
      case 'message.part.updated': {
        const { type: kind, text, time, synthetic, callID, state } = event.part ?? {};
        // The user's own prompt is a text part too, but has no times.
        if (kind === 'text' && time?.end && !synthetic) tracker.setReply(session, text);
        return tracker.calls.remember(callID, state?.input);
      }
      case 'permission.asked': {
        const { id, permission = '', patterns = [], metadata = {}, tool } = event;
        // A command that reaches outside the project first asks for that, and for its folders.
        const command = permission === 'external_directory' ? undefined : metadata.command;
        const input = tracker.calls.inputOf(tool?.callID);
        const ask = askForPermission({
          id,
          action: command === undefined ? permission : undefined,
          resources: command ?? patterns.join(' '),
          patch: metadata.diff,
          input: command === undefined ? input : { command, ...input },
        });
        return tracker.ask(session, ask, respondToPermission(client, event, input));
      }
      case 'question.asked':
        return tracker.ask(
          session,
          askQuestions(event.id, event.questions),
          respondToQuestions(client, event),
        );
      case 'permission.replied':
      case 'question.replied':
      case 'question.rejected':
        if (event.reply === 'reject' || type === 'question.rejected') refused.add(session);
        return tracker.answer(session, event.requestID);
    }
  }

  return {
    event: asAsyncHook(({ event }: { event: { type: string; properties: Properties } }) =>
      onEvent(event.type, event.properties),
    ),
    dispose: asAsyncHook(tracker.close),
    // The event that has a call's input can come after the call's request.
    'tool.execute.before': asAsyncHook(({ callID }: { callID?: string }, output?: { args?: ToolInput }) =>
      tracker.calls.remember(callID, output?.args),
    ),
    'chat.message': asAsyncHook(
      (
        { sessionID }: { sessionID: string },
        output?: { parts?: { text?: string; synthetic?: boolean }[] },
      ) => {
        tracker.begin(sessionID, output?.parts?.find(({ text, synthetic }) => text && !synthetic)?.text);
      },
    ),
    'chat.params': asAsyncHook(
      ({
        sessionID,
        agent,
        model,
      }: {
        sessionID: string;
        agent?: string;
        model?: { limit?: { context?: number } };
      }) => {
        if (agent !== 'title' && model?.limit?.context) contextWindows.set(sessionID, model.limit.context);
      },
    ),
  };
}
