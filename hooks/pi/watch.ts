// Runs inside pi. It never subscribes to `tool_call`, where a handler's mistake would block the tool.
import { excerpt, joined } from '../../core/base/text.ts';
import type { Ask } from '../../core/model/events.ts';
import { lastWordsOf } from '../../core/model/last-words.ts';
import { ignoringErrors, type Send, type UndatedEvent } from '../shared/in-process/hook-sender.ts';
import { callRequest, textRequest } from '../shared/requests/content.ts';
import { askQuestions } from '../shared/requests/questions.ts';
import { failureReason, innerMessage } from '../shared/session-info.ts';

interface PiEvent {
  text?: string;
  source?: string;
  reason?: string;
  kind?: string;
  title?: string;
  aborted?: boolean;
  message?: {
    role?: string;
    stopReason?: string;
    errorMessage?: string;
    content?: { text?: string; name?: string; arguments?: Record<string, unknown> }[];
  };
}

interface PiContext {
  mode?: string;
  cwd: string;
  model?: { id?: string };
  sessionManager: { getSessionId: () => string; getSessionName: () => string | undefined };
  getContextUsage: () => { percent?: number | null } | undefined;
}

export interface Pi {
  on: (name: string, handler: (event: PiEvent, context: PiContext) => void) => void;
}

/** The `call` of every dialog: pi shows one dialog at a time, and gives it no id. */
const DIALOG = 'dialog';

/**
 * pi has no approvals of its own, and an extension's approval dialog is not labelled as one. A yes-or-no dialog is
 * the likeliest to be an approval.
 */
function askFor({ kind, title }: PiEvent, reply: PiEvent['message']): Ask {
  const calls = reply?.content?.filter((part) => part.arguments) ?? [];
  const { name = '', arguments: input = {} } = calls[0] ?? {};
  const subject = [input.command, input.question].find((value) => typeof value === 'string');
  const reason = kind === 'confirm' ? 'approval' : 'question';
  const ask: Ask = { reason, call: DIALOG, detail: excerpt(joined(' ', [title, subject])) };
  // The dialog does not say which of several calls it is about.
  if (calls.length !== 1) return ask;
  if (typeof input.question === 'string') return { ...ask, request: askQuestions(DIALOG, [input]).request };
  const request =
    typeof input.command === 'string'
      ? textRequest('command', input.command)
      : callRequest('tool', name, input);
  return { ...ask, request };
}

export function watchPi(pi: Pi, send: Send): void {
  let isRunning = false;
  let reply: PiEvent['message'];

  const on = (name: string, translate: (event: PiEvent) => UndatedEvent | undefined): void => {
    const handler = (piEvent: PiEvent, context: PiContext): void => {
      // Only the interactive pi reports. A subagent is another pi process, which loads this extension too.
      const event = context.mode === 'tui' ? translate(piEvent) : undefined;
      if (!event) return;
      const { sessionManager: session, cwd, model } = context;
      const contextPercent = context.getContextUsage()?.percent ?? undefined;
      send({
        id: session.getSessionId(),
        event,
        cwd,
        title: session.getSessionName(),
        model: model?.id,
        contextPercent,
      });
    };
    ignoringErrors(() => pi.on(name, ignoringErrors(handler)))();
  };

  let typed: string | null = null;
  // /reload restarts the extensions, and not the session.
  on('session_start', ({ reason }) =>
    reason === 'reload'
      ? { type: 'noted' }
      : { type: 'started', replaces: false, isResumed: reason === 'resume' },
  );
  on('session_shutdown', ({ reason }) => (reason === 'reload' ? undefined : { type: 'ended' }));
  on('session_info_changed', () => ({ type: 'noted' }));
  on('model_select', () => ({ type: 'noted' }));
  // An extension may handle the input without a turn, so the text counts as a prompt only once a turn starts.
  on('input', ({ text, source }) => {
    typed = source === 'extension' ? null : excerpt(text);
    return undefined;
  });
  on('agent_start', () => {
    const prompt = typed;
    isRunning = true;
    typed = null;
    reply = undefined;
    return prompt ? { type: 'prompted', prompt } : { type: 'woke', returned: null };
  });
  on('message_end', ({ message }) => {
    if (message?.role === 'assistant') reply = message;
    return undefined;
  });
  on('ui_prompt_start', (dialog) =>
    // A dialog outside a turn is a picker that the user opened, not a request.
    isRunning ? { type: 'asked', actor: null, ask: askFor(dialog, reply), reminder: false } : undefined,
  );
  on('ui_prompt_end', () => (isRunning ? { type: 'answered', actor: null, call: DIALOG } : undefined));
  // Retries repeat `agent_start` and `agent_end`, so only `agent_settled` ends the turn.
  on('agent_settled', ({ aborted }) => {
    isRunning = false;
    if (aborted || reply?.stopReason === 'aborted') return { type: 'interrupted' };
    if (reply?.stopReason !== 'error') {
      const text = joined('\n\n', reply?.content?.map((part) => part.text) ?? []);
      return { type: 'finished', background: null, lastWords: lastWordsOf(text) };
    }
    const message = reply.errorMessage ?? '';
    return { type: 'failed', reason: failureReason(message), detail: excerpt(innerMessage(message)) };
  });
}
