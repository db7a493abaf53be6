// A modal panel over the board. Esc, its close button or a click beside it closes it.
import { element, iconButton, setLabel } from './dom.ts';

const CLOSE_ICON = 'M4 4l8 8M12 4l-8 8';

export interface Panel {
  root: HTMLDialogElement;
  heading: HTMLElement;
  /** `focused` gets the focus, so that the arrow keys scroll it. */
  open: (focused: HTMLElement) => void;
  setCloseLabel: (label: string) => void;
}

export function panel(className: string, ...content: HTMLElement[]): Panel {
  const heading = element('div', 'panel-heading');
  const closeButton = iconButton(CLOSE_ICON, () => root.close());
  const top = element('div', 'panel-top', heading, closeButton);
  const root = element('dialog', `panel ${className}`, top, ...content);
  heading.id = `${className}-heading`;
  root.setAttribute('aria-labelledby', heading.id);

  // The content fills the dialog, so only its backdrop has the dialog itself as the target. A drag that selects
  // text and ends on the backdrop makes a click too, and must not close the panel.
  let wasBackdropPressed = false;
  root.addEventListener('pointerdown', ({ target }) => (wasBackdropPressed = target === root));
  root.addEventListener('click', ({ target }) => {
    if (wasBackdropPressed && target === root) root.close();
  });

  return {
    root,
    heading,
    open(focused) {
      if (!root.open) root.showModal();
      focused.focus();
    },
    setCloseLabel: (label) => setLabel(closeButton, label),
  };
}
