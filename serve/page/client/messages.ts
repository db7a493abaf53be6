// The page's messages. They lie over the page, since making room for one would move the rows.
import { element, setText } from './dom.ts';
import { selectedIn } from './selection.ts';

const NOTICE_MS = 8000;

export interface Messages {
  root: HTMLElement;
  /** Shows a message for a while. `place` names the session that it is about. */
  showNotice: (text: string, place?: string) => void;
  showDropping: (text: string, place?: string) => void;
  showLost: (text: string) => void;
  /** Moves the messages to the top of the window if they would cover the selected row at its bottom. */
  avoidSelection: () => void;
}

export function openMessages(list: HTMLElement): Messages {
  const notice = element('p', 'notice');
  const dropping = element('p', 'notice');
  const lost = element('p', 'lost');
  const root = element('div', 'messages', notice, dropping, lost);
  let noticeTimer: number | undefined;
  notice.role = 'status';
  dropping.ariaLive = 'assertive';
  lost.role = 'alert';

  function avoidSelection(): void {
    root.classList.remove('at-top');
    const row = selectedIn(list)?.getBoundingClientRect();
    const { top, bottom, height } = root.getBoundingClientRect();
    if (row && height > 0 && row.bottom > top && row.top < bottom) root.classList.add('at-top');
  }

  function show(line: HTMLElement, text: string, place?: string): void {
    const subject = text && place ? [element('bdi', 'subject', place), ': '] : [];
    line.replaceChildren(...subject, ...(text ? [text] : []));
    avoidSelection();
  }

  return {
    root,
    avoidSelection,
    showNotice(text, place) {
      show(notice, text, place);
      clearTimeout(noticeTimer);
      noticeTimer = setTimeout(() => show(notice, ''), NOTICE_MS);
    },
    showDropping: (text, place) => show(dropping, text, place),
    showLost(text) {
      setText(lost, text);
      avoidSelection();
    },
  };
}
