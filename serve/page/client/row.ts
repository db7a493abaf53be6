import type { RowView, Verb } from '../../../render/page/view.ts';
import { arrange, element, iconButton, name, partsByKey, setText } from './dom.ts';

export type RequestAction = (verb: Verb, key?: string, name?: string) => void;

export interface RowPart {
  root: HTMLElement;
  update: (row: RowView, renamePrompt: string) => void;
}

/** Without `act`, the row is only for reading. */
export function rowPart(key: string, act: RequestAction | undefined): RowPart {
  const place = element('bdi', 'place');
  const status = element('span', 'status');
  const notes = element('span', 'notes');
  const main = element('button', 'main', element('span', 'light'), place, status, notes);
  const actions = element('span', 'actions');
  const field = element('input', 'rename');
  const root = element('li', 'row', main, actions);
  const buttons = partsByKey<HTMLElement>();
  let currentName = '';

  function startRename(): void {
    field.value = currentName;
    root.append(field);
    field.focus();
    field.select();
  }

  main.addEventListener('click', () => act?.('focus', key));
  field.maxLength = 100;
  // A row that moves loses the focus for a moment.
  field.addEventListener('blur', () =>
    setTimeout(() => field.ownerDocument.activeElement !== field && field.remove()),
  );
  field.addEventListener('keydown', (event) => {
    event.stopPropagation();
    if (event.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Enter') act?.('rename', key, field.value);
    main.focus();
  });

  return {
    root,
    update(row, renamePrompt) {
      currentName = row.name;
      name(field, renamePrompt);
      root.dataset.state = row.state;
      root.classList.toggle('muted', row.isMuted);
      main.title = [row.place, row.status, ...row.notes].join('\n');
      setText(place, row.place);
      setText(status, row.status);
      if (notes.textContent !== row.notes.join(''))
        notes.replaceChildren(...row.notes.map((note) => element('span', '', note)));
      const offered = act ? row.actions : [];
      const made = buttons(
        offered.map(({ verb }) => verb),
        (verb) => iconButton(verb, () => (verb === 'rename' ? startRename() : act?.(verb as Verb, key))),
      );
      for (const [index, [verb, button]] of [...made].entries())
        name(button, offered[index]?.label ?? '').dataset.verb = verb;
      arrange(actions, [...made.values()]);
    },
  };
}
