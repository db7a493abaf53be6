// DOM helpers. Text enters the page only as text nodes and attribute values, never as markup.

const SVG = 'http://www.w3.org/2000/svg';

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** `path` is the icon's SVG path data, on a 16 × 16 grid. */
export function iconButton(path: string, onClick: () => void): HTMLButtonElement {
  const picture = document.createElementNS(SVG, 'svg');
  picture.setAttribute('viewBox', '0 0 16 16');
  picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', path);
  const button = element('button', 'icon', picture);
  button.addEventListener('click', onClick);
  return button;
}

/** A button that shows its key, and names it in `data-key`. */
export function keyButton(key: string, label: string, onClick: () => void): HTMLButtonElement {
  const hint = element('kbd', '', key);
  const button = element('button', '', label, hint);
  hint.ariaHidden = 'true';
  button.dataset.key = key;
  button.addEventListener('click', onClick);
  return button;
}

export function textField(label: string): HTMLInputElement {
  return Object.assign(element('input', 'text-field'), { placeholder: label, ariaLabel: label, dir: 'auto' });
}

export function setLabel(button: HTMLElement, label: string): void {
  button.title = label;
  button.ariaLabel = label;
}

/** Unlike the `disabled` attribute, this leaves the focus, and so the selection, where it is. */
export function setDisabled(control: HTMLElement, isDisabled: boolean): void {
  control.ariaDisabled = isDisabled ? 'true' : null;
}

/**
 * Sets text only if it differs, so that a selection survives and a screen reader does not read the text
 * again.
 */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Sets a parent's children, moving only those that are out of place: a moved element loses the focus and any
 * click in progress.
 */
export function arrange(parent: Element, children: Element[]): void {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  for (const [index, child] of children.entries())
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
}

/**
 * A cache of page parts by key. Each call reuses or makes a part for each given key, and forgets the others.
 */
export function partsByKey<Part>(): (keys: string[], make: (key: string) => Part) => Map<string, Part> {
  let parts = new Map<string, Part>();
  return (keys, make) => {
    parts = new Map(keys.map((key) => [key, parts.get(key) ?? make(key)]));
    return parts;
  };
}

/** Stops the clicks on a control that `setDisabled` has disabled, including those that a key makes. */
export function ignoreDisabledControls(root: HTMLElement): void {
  root.addEventListener(
    'click',
    (event) => {
      if ((event.target as Element).closest('[aria-disabled]')) event.stopPropagation();
    },
    { capture: true },
  );
}
