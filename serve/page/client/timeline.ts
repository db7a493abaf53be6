// The history panel: one day as a timeline, with a lane for each session that opens into its events.
import type { BarView, LaneView, TimelineView } from '../../../render/page/timeline-view.ts';
import type { PageView } from '../../../render/page/view.ts';
import { fetchTimeline } from './connection.ts';
import { element, iconButton, setDisabled, setLabel, setText } from './dom.ts';
import { hasModifier } from './keys.ts';
import { panel } from './panel.ts';

const ICONS = { earlier: 'M10 3.5L5.5 8l4.5 4.5', later: 'M6 3.5L10.5 8 6 12.5' };
const RELOAD_EVERY_MS = 15_000;

export interface Timeline {
  root: HTMLDialogElement;
  open: () => void;
  onKey: (event: KeyboardEvent) => void;
  update: (view: PageView) => void;
}

function bar({ state, left, width, label }: BarView): HTMLElement {
  const made = element('span', `bar ${state}`);
  Object.assign(made.style, { left: `${left}%`, width: `${width}%` });
  made.title = label;
  return made;
}

function laneOf({ key, place, title, totals, bars, lines }: LaneView, gaps: BarView[]): HTMLDetailsElement {
  const name = element('span', 'lane-name', element('strong', '', place), ` ${title}`);
  const track = element('span', 'lane-track', ...[...gaps, ...bars].map(bar));
  const events = lines.map(({ time, text, note }) =>
    element('li', '', element('time', '', time), element('div', '', text, element('p', '', note))),
  );
  const summary = element('summary', '', name, element('span', 'lane-totals', totals), track);
  const lane = element('details', 'lane', summary, element('ul', '', ...events));
  lane.dataset.session = key;
  return lane;
}

function axisOf({ ticks }: TimelineView): HTMLElement {
  const marks = ticks.map(({ left, label }) => {
    const mark = element('span', '', label);
    mark.style.left = `${left}%`;
    return mark;
  });
  return element('div', 'axis', ...marks);
}

function legendOf({ legend }: TimelineView): HTMLElement {
  const entries = legend.map(({ state, label }) =>
    element('span', '', element('span', `bar ${state}`), label),
  );
  return element('p', 'legend', ...entries);
}

export function openTimeline(): Timeline {
  const earlier = iconButton(ICONS.earlier, () => void load(daysAgo + 1));
  const later = iconButton(ICONS.later, () => void load(daysAgo - 1));
  const day = element('strong', '');
  const totals = element('span', 'day-totals');
  const failure = element('p', 'remark');
  const lanes = element('div', 'lanes');
  const { root, heading, open, setCloseLabel } = panel(
    'timeline',
    element('div', 'day', earlier, day, later, totals),
    failure,
    lanes,
  );
  let daysAgo = 0;
  let failureText = '';
  lanes.tabIndex = 0;

  /** A reload keeps the lanes that are open, and the one that has the focus. */
  function drawLanes(view: TimelineView): void {
    const keysOf = (selector: string): (string | undefined)[] =>
      [...lanes.querySelectorAll<HTMLElement>(selector)].map(({ dataset }) => dataset.session);
    const [opened, focused] = [keysOf('.lane[open]'), keysOf('.lane:focus-within')];
    const drawn = view.lanes.map((lane) =>
      Object.assign(laneOf(lane, view.gaps), { open: opened.includes(lane.key) }),
    );
    lanes.replaceChildren(
      ...(view.remark ? [element('p', '', view.remark)] : [axisOf(view), ...drawn, legendOf(view)]),
    );
    drawn
      .find(({ dataset }) => focused.includes(dataset.session))
      ?.querySelector('summary')
      ?.focus({ preventScroll: true });
  }

  async function load(wanted: number): Promise<void> {
    daysAgo = Math.max(0, wanted);
    const view = await fetchTimeline(daysAgo).catch(() => undefined);
    if (daysAgo !== Math.max(0, wanted)) return;
    setText(failure, view ? '' : failureText);
    if (!view) return;
    setText(day, view.day);
    setText(totals, view.totals);
    for (const [button, label] of [
      [earlier, view.earlier],
      [later, view.later],
    ] as const) {
      setDisabled(button, label === null);
      setLabel(button, label ?? '');
    }
    drawLanes(view);
  }

  setInterval(() => {
    if (root.open) void load(daysAgo);
  }, RELOAD_EVERY_MS);

  return {
    root,
    open() {
      open(lanes);
      void load(0);
    },
    onKey(event) {
      if (hasModifier(event) || event.repeat) return;
      if (event.key.toLowerCase() === 'h') root.close();
      if (event.key === 'ArrowLeft') earlier.click();
      if (event.key === 'ArrowRight') later.click();
    },
    update({ words }) {
      setText(heading, words.history);
      setCloseLabel(words.close);
      failureText = words.textNotLoaded;
    },
  };
}
