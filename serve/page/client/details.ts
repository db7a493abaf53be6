// The panel with one session's whole request or last message. It shows only the text that the row has now.
import type { PageView, RowView } from '../../../render/page/view.ts';
import { fetchFullText } from './connection.ts';
import { element, setText } from './dom.ts';
import { fullTextPart } from './full-text.ts';
import { panel } from './panel.ts';
import { placeNodes } from './place.ts';

const RETRY_AFTER_MS = 1000;

export interface Details {
  root: HTMLDialogElement;
  open: (key: string) => void;
  /** Follows the board. `lost` says why the board is out of date, and is empty while it is live. */
  update: (view: PageView, lost: string) => void;
}

/** The text that is on show or on its way. Each new text gets a new one of these. */
interface WantedText {
  key: string;
  /** Null once the session has no text, as when its request was decided. */
  id: string | null;
  isReplacement: boolean;
  hasFailed: boolean;
}

export function rowIn(view: PageView | undefined, key: string | undefined): RowView | undefined {
  return view?.groups.flatMap(({ rows }) => rows).find((row) => row.key === key);
}

function remarkOn({ id, isReplacement, hasFailed }: WantedText, { words }: PageView): string {
  if (id === null) return words.textGone;
  if (hasFailed) return words.textNotLoaded;
  return isReplacement ? words.textReplaced : '';
}

/**
 * The panel never closes by itself, since a key or a click that was meant for it would then reach the rows.
 * `onNotice` is told why it did not open.
 */
export function openDetails(onNotice: (text: string, place: string) => void): Details {
  const name = element('span', 'panel-name');
  const status = element('span', 'status');
  const remark = element('p', 'remark');
  const text = fullTextPart();
  const { root, heading, open, setCloseLabel } = panel('details', remark, text.root);
  let latest: { view: PageView; lost: string } | undefined;
  let wanted: WantedText | undefined;
  heading.append(element('span', 'light'), name, status);
  remark.ariaLive = 'polite';

  async function load(loading: WantedText): Promise<void> {
    while (wanted === loading) {
      const answer = await fetchFullText(loading.key).catch(() => undefined);
      if (wanted !== loading) return;
      loading.hasFailed = answer === undefined;
      draw();
      // An answer with another id is newer than the row, whose update will follow.
      if (answer?.id === loading.id) return text.show(answer.lines);
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER_MS));
    }
  }

  function want(key: string, id: string | null, isReplacement: boolean): void {
    wanted = { key, id, isReplacement, hasFailed: false };
    text.show([]);
    if (id !== null) void load(wanted);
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
    const row = rowIn(view, wanted.key);
    const id = row?.fullTextId ?? null;
    if (id !== wanted.id) want(wanted.key, id, true);
    drawHeading(row);
    setText(remark, lost || remarkOn(wanted, view));
    setCloseLabel(view.words.close);
  }

  root.addEventListener('close', () => {
    // The event comes a moment after the closing, when the panel may be open again.
    if (root.open) return;
    wanted = undefined;
    text.show([]);
  });

  return {
    root,
    open(key) {
      const row = rowIn(latest?.view, key);
      if (!row || !latest) return;
      if (!row.fullTextId) return onNotice(latest.view.words.noFullText, row.place);
      want(key, row.fullTextId, false);
      draw();
      open(text.scroller);
    },
    update(view, lost) {
      latest = { view, lost };
      draw();
    },
  };
}
