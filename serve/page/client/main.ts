// The floating board, in the browser.
import type { PageView } from '../../../render/page/view.ts';
import { followBoard, type Link, requestAction } from './connection.ts';
import { element, iconButton, name, setText } from './dom.ts';
import { keyHandler } from './keys.ts';
import { openList } from './list.ts';
import type { RequestAction } from './row.ts';
import { openBoardWindow } from './window.ts';

const NOTICE_MS = 8000;
const canAct = document.body.dataset.canAct === 'true';

const light = element('span', 'light');
const summary = element('h1', '');
const badge = element('span', 'badge');
const lost = element('p', 'lost');
const notice = element('p', 'notice');
const list = element('div', 'groups');
const remarks = element('div', 'remarks');
const meters = element('ul', 'meters');
const keys = element('p', 'keys');
const restore = element('button', 'restore');
const header = element('header', '', light, summary, badge);
const board = element(
  'main',
  'board',
  element('div', 'top', header, lost, notice),
  list,
  restore,
  remarks,
  meters,
  keys,
);
const placeholder = element('p', 'placeholder');
lost.role = 'alert';
notice.role = 'status';

let latest: PageView | undefined;
let noticeTimer: number | undefined;

function tell(message: string): void {
  setText(notice, message);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => setText(notice, ''), NOTICE_MS);
}

const act: RequestAction = (verb, key, newName) => {
  if (canAct) requestAction(verb, key, newName).then(tell, () => showLink('lost'));
};

function toggleCompact(): void {
  boardWindow.toggleCompact();
  compactButton.ariaPressed = String(boardWindow.isCompact());
}

const boardWindow = openBoardWindow(
  board,
  placeholder,
  keyHandler(list, {
    n: () => act('next'),
    z: () => act('restore'),
    c: toggleCompact,
    t: () => boardWindow.toggleScheme(),
    p: () => boardWindow.togglePopOut?.(),
  }),
);
const compactButton = iconButton('compact', toggleCompact);
const schemeButton = iconButton('appearance', boardWindow.toggleScheme);
const popOutButton = boardWindow.togglePopOut && iconButton('popOut', boardWindow.togglePopOut);
compactButton.ariaPressed = String(boardWindow.isCompact());
header.append(compactButton, schemeButton, popOutButton ?? '');
restore.addEventListener('click', () => act('restore'));
const showRows = openList(list, canAct ? act : undefined);

function meterItem({ level, percent, text }: PageView['meters'][number]): HTMLElement {
  const fill = element('span', level);
  fill.style.width = `${percent}%`;
  return element('li', '', element('span', 'track', fill), element('span', '', text));
}

function keyHints(text: string): HTMLElement[] {
  const hints = text.split(',').filter((hint) => popOutButton ?? !hint.startsWith('p '));
  return hints.map((hint) =>
    element('span', '', element('kbd', '', hint.split(' ')[0] ?? ''), hint.slice(hint.indexOf(' '))),
  );
}

function showView(view: PageView): void {
  const { words } = (latest = view);
  document.documentElement.lang = view.language;
  // A count stays on one line with its word.
  setText(summary, view.summary.replace(/(?<!·) /g, '\u00a0'));
  setText(badge, canAct ? '' : words.viewOnly);
  setText(placeholder, words.poppedOut);
  setText(restore, (canAct && view.actions[0]?.label) || '');
  name(compactButton, words.compact);
  name(schemeButton, words.appearance);
  if (popOutButton) name(popOutButton, words.popOut);
  showRows(view);
  remarks.replaceChildren(
    ...view.hints.map((hint) => element('p', '', hint)),
    ...view.problems.map((problem) => element('p', 'problem', problem)),
  );
  meters.replaceChildren(...view.meters.map(meterItem));
  keys.replaceChildren(...keyHints(canAct ? words.keys : words.viewerKeys));
}

function showLink(link: Link): void {
  const isLive = link === 'live';
  board.classList.toggle('stale', !isLive);
  header.dataset.state = (isLive && latest?.light) || 'none';
  setText(lost, isLive ? '' : (latest?.words[link] ?? 'No connection to claudebar serve.'));
  document.title = (isLive ? latest?.summary : lost.textContent) ?? '';
}

followBoard({
  onView: showView,
  onLink: showLink,
  isSeen: () => !document.hidden || board.ownerDocument !== document,
});
