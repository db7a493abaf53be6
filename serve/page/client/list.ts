// Draws the groups and their rows, and updates them in place for each new view.
import type { GroupView } from '../../../render/page/view.ts';
import { arrange, element, partsByKey, setText } from './dom.ts';
import type { ShownGroup } from './hold.ts';
import { fitPlaces } from './place.ts';
import { type RowControls, type RowListener, type RowPart, rowPart } from './row.ts';
import { fitTexts } from './text-fitting.ts';

/** Less than this is only padding, or a button that sticks out of a compact row. */
const CUT_FROM_PX = 12;

interface GroupPart {
  root: HTMLElement;
  heading: HTMLElement;
  list: HTMLElement;
}

function groupPart(group: GroupView | undefined): GroupPart {
  const heading = element(group?.isFolded ? 'summary' : 'h2', '');
  const list = element('ul', '');
  return { root: element(group?.isFolded ? 'details' : 'section', '', heading, list), heading, list };
}

/** Everything that decides where the names and the notes are cut. */
function fittingInputs(root: HTMLElement, groups: ShownGroup[]): string {
  return JSON.stringify([
    root.clientWidth,
    root.closest('.compact') !== null,
    [...root.querySelectorAll('details')].map(({ open }) => open),
    groups.map(({ rows }) => rows.map(({ key, place, notes, isMuted }) => [key, place, notes, isMuted])),
  ]);
}

/** Returns the function that draws. What it cuts depends on the room, so it is called again when that changes. */
export function openList(
  root: HTMLElement,
  listener: RowListener,
): (groups: ShownGroup[], controls: RowControls) => void {
  const groupParts = partsByKey<GroupPart>();
  const rowParts = partsByKey<RowPart>();
  let fittedFor = '';

  return (groups, controls) => {
    const sections = groupParts(
      groups.map(({ id }) => id),
      (id) => groupPart(groups.find((group) => group.id === id)),
    );
    const rows = rowParts(
      groups.flatMap((group) => group.rows.map(({ key }) => key)),
      (key) => rowPart(key, listener),
    );
    for (const group of groups) {
      const { heading, list } = sections.get(group.id) as GroupPart;
      setText(heading, group.heading);
      for (const row of group.rows) rows.get(row.key)?.update(row, controls);
      arrange(
        list,
        group.rows.flatMap(({ key }) => rows.get(key)?.root ?? []),
      );
    }
    arrange(
      root,
      [...sections.values()].map((section) => section.root),
    );
    const parts = [...rows.values()];
    // Fitting lays the page out several times, and most boards differ from the last only in their ages.
    const inputs = fittingInputs(root, groups);
    if (inputs !== fittedFor) {
      fitTexts(parts.flatMap((row) => row.notes()));
      // A live row need not be told apart from an ended one.
      const ended = parts.filter((row) => row.root.dataset.state === 'ended');
      for (const peers of [ended, parts.filter((row) => !ended.includes(row))])
        fitPlaces(peers.map((row) => row.place));
      fittedFor = inputs;
    }
    // A row that is held at its height says so if its text has outgrown that.
    const cut = parts.filter((row) => row.root.scrollHeight > row.root.clientHeight + CUT_FROM_PX);
    for (const row of parts) row.root.classList.toggle('cut', cut.includes(row));
  };
}
