// Draws the groups and their rows, and updates them in place for each new view.
import type { GroupView, PageView } from '../../../render/page/view.ts';
import { arrange, element, partsByKey, setText } from './dom.ts';
import { type RequestAction, type RowPart, rowPart } from './row.ts';

interface GroupPart {
  root: HTMLElement;
  heading: HTMLElement;
  list: HTMLElement;
}

/** The elements that the ↑ and ↓ keys move the focus between. */
export function stopsIn(root: HTMLElement): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>('section .main, details[open] .main, summary')];
}

function groupPart(group: GroupView | undefined): GroupPart {
  const heading = element(group?.isFolded ? 'summary' : 'h2', '');
  const list = element('ul', '');
  return { root: element(group?.isFolded ? 'details' : 'section', '', heading, list), heading, list };
}

export function openList(root: HTMLElement, act: RequestAction | undefined): (view: PageView) => void {
  const groupParts = partsByKey<GroupPart>();
  const rowParts = partsByKey<RowPart>();

  return ({ groups }) => {
    const focused = root.contains(root.ownerDocument.activeElement)
      ? (root.ownerDocument.activeElement as HTMLElement)
      : undefined;
    const focusedRow = focused?.closest('.row')?.querySelector<HTMLElement>('.main');
    const position = focusedRow ? stopsIn(root).indexOf(focusedRow) : 0;

    const sections = groupParts(
      groups.map(({ id }) => id),
      (id) => groupPart(groups.find((group) => group.id === id)),
    );
    const rows = rowParts(
      groups.flatMap((group) => group.rows.map(({ key }) => key)),
      (key) => rowPart(key, act),
    );
    for (const group of groups) {
      const { heading, list } = sections.get(group.id) as GroupPart;
      setText(heading, group.heading);
      for (const row of group.rows) rows.get(row.key)?.update(row);
      arrange(
        list,
        group.rows.flatMap(({ key }) => rows.get(key)?.root ?? []),
      );
    }
    arrange(
      root,
      [...sections.values()].map((section) => section.root),
    );

    // The focus stays with a row that has moved. If the row is gone, the focus goes to the one in its
    // position.
    const stops = stopsIn(root);
    for (const candidate of focused ? [focused, focusedRow, stops[position], stops.at(-1)] : [])
      if (!root.contains(root.ownerDocument.activeElement)) candidate?.focus({ preventScroll: true });
  };
}
