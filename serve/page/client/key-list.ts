// The list of keys: a line below the board, and a panel that `?` opens in any mode.
import type { KeyHintView, PageView } from '../../../render/page/view.ts';
import { element, setText } from './dom.ts';
import { panel } from './panel.ts';

export interface KeyList {
  line: HTMLElement;
  root: HTMLDialogElement;
  open: () => void;
  update: (view: PageView) => void;
}

export function openKeyList(can: { act: boolean; popOut: boolean }): KeyList {
  const line = element('p', 'keys');
  const table = element('div', 'key-table');
  const { root, heading, open, setCloseLabel } = panel('key-list', table);
  let shown = '';
  table.tabIndex = 0;

  function hintNodes(hints: KeyHintView[]): HTMLElement[] {
    return hints.map(({ key, label }) => element('span', '', element('kbd', '', key), ` ${label}`));
  }

  return {
    line,
    root,
    open: () => open(table),
    update({ keyHints, words }) {
      const hints = [
        ...keyHints.move,
        ...(can.act ? keyHints.actions : []),
        ...keyHints.window.filter(({ key }) => key !== 'p' || can.popOut),
      ];
      setText(heading, words.keysTitle);
      setCloseLabel(words.close);
      if (shown === JSON.stringify(hints)) return;
      shown = JSON.stringify(hints);
      line.replaceChildren(...hintNodes(hints));
      table.replaceChildren(...hintNodes(hints));
    },
  };
}
