// The panel with one session's whole request or last message. It shows only the text that the row has now.
import type { PageView, RowView } from '../../../render/page/view.ts';
import { openAnswerFlow } from './answer-flow.ts';
import { fetchFullText } from './connection.ts';
import { element, setText } from './dom.ts';
import { fullTextPart } from './full-text.ts';
import { panel } from './panel.ts';
import { placeNodes } from './place.ts';
import type { RequestAction } from './row.ts';

const RETRY_AFTER_MS = 1000;

export interface Details {
  root: HTMLDialogElement;
  open: (key: string) => void;
  /** Whether the key is part of a text whose field has gone. */
  drops: (event: KeyboardEvent) => boolean;
  /** Follows the board. `lost` says why the board is out of date, and is empty while it is live. */
  update: (view: PageView, lost: string) => void;
}

/** The text that is on show or on its way. Each new text gets a new one of these. */
interface WantedText {
  key: string;
  /** Null once the session has no text, as when its request was decided. */
  id: string | null;
  requestId: string | null;
  /** A text that the user has not opened takes no answer until they say that they mean to give one. */
  origin: 'opened' | 'replacement' | 'next';
  hasFailed?: boolean;
}

function rowsIn(view: PageView | undefined): RowView[] {
  return view?.groups.flatMap(({ rows }) => rows) ?? [];
}

export function rowIn(view: PageView | undefined, key: string | undefined): RowView | undefined {
  return rowsIn(view).find((row) => row.key === key);
}

/** The request to offer after an answer: another of the same session, or else the first on the board. */
function nextRequestIn(view: PageView, answeredId: string, answeredKey: string): RowView | undefined {
  const asking = rowsIn(view).filter(
    ({ takesAnswers, requestId }) => takesAnswers && requestId !== answeredId,
  );
  return asking.find(({ key }) => key === answeredKey) ?? asking[0];
}

function remarkOn({ id, origin, hasFailed }: WantedText, { words }: PageView): string {
  if (id === null) return words.textGone;
  if (hasFailed) return words.textNotLoaded;
  return { opened: '', replacement: words.textReplaced, next: words.nextRequest }[origin];
}

/**
 * The panel never closes by itself, since a key or a click that was meant for it would then reach the rows.
 * `onNotice` is told why it did not open. Without `act`, the panel offers no answers.
 */
export function openDetails(
  onNotice: (text: string, place: string) => void,
  act: RequestAction | undefined,
): Details {
  const name = element('span', 'panel-name');
  const status = element('span', 'status');
  const remark = element('p', 'remark');
  const text = fullTextPart();
  const { root, heading, open, setCloseLabel } = panel('details');
  const answering = openAnswerFlow(root, text, {
    place: () => name.textContent ?? '',
    goToTerminal: () => act?.('focus', wanted?.key),
    onUnlock() {
      if (wanted) wanted.origin = 'opened';
      draw();
    },
    onChange: draw,
    onNotice,
  });
  const { outcome, unlock, dropping, controls } = answering.parts;
  const remarkLine = element('div', 'remark-line', remark, unlock);
  let latest: { view: PageView; lost: string } | undefined;
  let wanted: WantedText | undefined;
  heading.append(element('span', 'light'), name, status);
  root.append(outcome, remarkLine, dropping, text.root, controls);
  remark.ariaLive = 'polite';

  async function load(loading: WantedText): Promise<void> {
    while (wanted === loading) {
      const loaded = await fetchFullText(loading.key).catch(() => undefined);
      if (wanted !== loading) return;
      loading.hasFailed = loaded === undefined;
      // A text with another id is newer than the row, whose update will follow.
      if (loaded?.id === loading.id) {
        text.show(loaded.lines);
        answering.show(act && loaded.answers);
        return draw();
      }
      draw();
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS));
    }
  }

  function want(key: string, row: RowView | undefined, origin: WantedText['origin']): WantedText {
    wanted = { key, id: row?.fullTextId ?? null, requestId: row?.requestId ?? null, origin };
    text.show([]);
    answering.show(undefined);
    if (wanted.id !== null) void load(wanted);
    return wanted;
  }

  function follow(view: PageView, current: WantedText): WantedText {
    const next = answering.answeredId && nextRequestIn(view, answering.answeredId, current.key);
    if (next) {
      answering.answeredId = undefined;
      return want(next.key, next, 'next');
    }
    const row = rowIn(view, current.key);
    if ((row?.fullTextId ?? null) === current.id) return current;
    const isSameRequest = current.requestId !== null && row?.requestId === current.requestId;
    return want(current.key, row, isSameRequest ? current.origin : 'replacement');
  }

  /** A session that has left the board keeps only its name. */
  function drawHeading(row: RowView | undefined): void {
    heading.dataset.state = row?.state ?? 'none';
    heading.classList.toggle('asks-you', row?.asksYou ?? false);
    if (row && name.textContent !== row.place) name.replaceChildren(...placeNodes(row.placeParts));
    setText(status, row?.status ?? '');
  }

  function draw(): void {
    if (!latest || !wanted) return;
    const { view, lost } = latest;
    const shown = follow(view, wanted);
    const awaitsNext = answering.answeredId !== undefined && !lost;
    drawHeading(rowIn(view, shown.key));
    setText(remark, awaitsNext ? view.words.noNextRequest : lost || remarkOn(shown, view));
    remarkLine.classList.toggle('calm', awaitsNext);
    answering.update(view.words, { isOpened: shown.origin === 'opened', isLost: lost !== '' });
    setCloseLabel(view.words.close);
  }

  text.scroller.addEventListener('scroll', draw);
  root.addEventListener('close', () => {
    // The event comes a moment after the closing, when the panel may be open again.
    if (root.open) return;
    wanted = undefined;
    text.show([]);
  });

  return {
    root,
    drops: answering.drops,
    open(key) {
      const row = rowIn(latest?.view, key);
      if (!row || !latest) return;
      if (!row.fullTextId) return onNotice(latest.view.words.noFullText, row.place);
      answering.reset();
      want(key, row, 'opened');
      draw();
      open(text.scroller);
    },
    update(view, lost) {
      latest = { view, lost };
      draw();
    },
  };
}
