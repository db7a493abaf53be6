// Runs inside an OpenCode 2 terminal: maps the shared service's events to calls on the session tracker.
import { ignoringErrors, type Send } from '../shared/in-process/hook-sender.ts';
import { askQuestions } from '../shared/requests/questions.ts';
import { askForPermission, type ToolInput } from './approvals.ts';
import { failureEvent, openSessionTracker, type SessionTracker } from './session-tracker.ts';
import {
  type Form,
  questionsIn,
  respondToForm,
  respondToPermission,
  type Version2Client,
} from './version-2-answers.ts';

interface EventData {
  id: string;
  sessionID?: string;
  requestID: string;
  parentID?: string;
  title?: string;
  model?: { id?: string };
  action?: string;
  resources?: string[];
  save?: string[];
  metadata?: { files?: { patch?: string }[] };
  source?: { id?: string };
  text?: string;
  input?: ToolInput;
  item?: { type?: string; payload?: { text?: string } };
  error?: { message?: string; status?: number };
  form?: Form;
}

export interface TuiContext {
  client?: Version2Client;
  location?: { directory?: string };
  ui: { router: { current: () => { sessionID?: string } | undefined } };
  data: {
    listen: (listener: (message: { details: { type: string; data?: EventData } }) => void) => () => void;
    session: {
      root: (id: string) => string | undefined;
      status: (id: string) => string;
      permission: { list: (id: string) => EventData[] | undefined };
      form: { list: (id: string) => Form[] | undefined };
    };
  };
}

const CATCH_UP_MS = 1000;

/** Returns the function that OpenCode calls when the terminal closes. */
export function watchVersion2(context: TuiContext, send: Send): () => void {
  const tracker = openSessionTracker(send, context.location?.directory ?? process.cwd(), 'terminal');
  const stop = context.data.listen(
    ignoringErrors(({ details: { type, data } }) => {
      const session = data?.sessionID ?? data?.form?.sessionID;
      if (!data || !session) return;
      // `parentID` comes first, because `root` does not know a child session yet at its first events.
      tracker.setParent(session, data.parentID ?? context.data.session.root(session));
      // Every terminal receives the events of every session, so it tracks only the sessions that it has
      // shown.
      const shown = context.ui.router.current()?.sessionID;
      if (tracker.has(session) || (shown && tracker.rootOf(shown) === tracker.rootOf(session)))
        onEvent(tracker, context.client, type, session, data);
    }),
  );
  const timer = setInterval(
    ignoringErrors(() => catchUp(tracker, context)),
    CATCH_UP_MS,
  );
  timer.unref();
  return ignoringErrors(() => {
    clearInterval(timer);
    tracker.close();
    stop();
  });
}

/**
 * Picks up the state of the session on screen. OpenCode's service keeps a session running without a terminal,
 * so a terminal can open it in mid-turn or at a dialog, having missed the events.
 */
function catchUp(tracker: SessionTracker, { ui, client, data: { session } }: TuiContext): void {
  const shown = ui.router.current()?.sessionID;
  if (!shown || session.status(shown) !== 'running') return;
  tracker.setParent(shown, session.root(shown));
  if (!tracker.has(shown)) tracker.begin(shown);
  for (const request of session.permission.list(shown) ?? [])
    onEvent(tracker, client, 'permission.asked', shown, request);
  for (const form of session.form.list(shown) ?? [])
    onEvent(tracker, client, 'form.created', shown, { id: form.id, requestID: form.id, form });
}

function onEvent(
  tracker: SessionTracker,
  client: Version2Client | undefined,
  type: string,
  session: string,
  data: EventData,
): void {
  switch (type) {
    case 'session.inbox.enqueued':
      return data.item?.type === 'user' ? tracker.begin(session, data.item.payload?.text ?? '') : undefined;
    case 'session.execution.started':
      return tracker.begin(session);
    case 'session.execution.succeeded':
      return tracker.end(session, { type: 'finished', background: null });
    case 'session.execution.interrupted':
      return tracker.end(session, { type: 'interrupted' });
    case 'session.execution.failed':
      return tracker.end(session, failureEvent(data.error?.message, data.error?.status));
    case 'session.renamed':
    case 'session.step.started':
      return tracker.note(session, { title: data.title, model: data.model?.id });
    case 'session.text.ended':
      return tracker.setReply(session, data.text);
    case 'session.tool.called':
      return tracker.calls.remember(data.id, data.input);
    case 'permission.asked': {
      const { id, action = '', resources = [], metadata, source } = data;
      const input = tracker.calls.inputOf(source?.id);
      const ask = askForPermission({
        id,
        action: action === 'shell' ? undefined : action,
        resources: resources.join('; '),
        patch: metadata?.files?.map(({ patch }) => patch ?? '').join(''),
        input,
      });
      return tracker.ask(session, ask, respondToPermission(client, session, data, input));
    }
    case 'permission.replied':
      return tracker.answer(session, data.requestID);
    case 'form.created': {
      const { form } = data;
      return (
        form && tracker.ask(session, askQuestions(form.id, questionsIn(form)), respondToForm(client, form))
      );
    }
    case 'form.replied':
    case 'form.cancelled':
      return tracker.answer(session, data.id);
  }
}
