// Text enters the page only as text nodes and attribute values, never as markup.

const SVG = 'http://www.w3.org/2000/svg';

/** Strokes on a grid of 16. */
const ICONS = {
  'clear-errors': 'M3 8.5l3.5 3.5L13 4.5',
  unread: 'M2.5 4h11v8h-11zM2.5 4.5L8 9l5.5-4.5',
  snooze: 'M3 7h5l-5 6h5M10 3h3.5L10 7h3.5',
  wake: 'M3.5 11.5h9L11.5 10V7a3.5 3.5 0 0 0-7 0v3zM7 13.5h2',
  rename: 'M3 13l.7-3L11 2.7 13.3 5 6 12.3z',
  dismiss: 'M4 4l8 8M12 4l-8 8',
  compact: 'M3 4h10M3 8h10M3 12h10',
  appearance: 'M8 2.5a5.5 5.5 0 1 0 0 11a5.5 5.5 0 0 0 0-11v11M8 5.5h4.5M8 8h5.5M8 10.5h4.5',
  popOut: 'M6 12.5H2v-9h12V7M8.5 9.5H14v4H8.5z',
};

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

export function iconButton(icon: string, onClick: () => void): HTMLButtonElement {
  const picture = document.createElementNS(SVG, 'svg');
  picture.setAttribute('viewBox', '0 0 16 16');
  picture
    .appendChild(document.createElementNS(SVG, 'path'))
    .setAttribute('d', ICONS[icon as keyof typeof ICONS]);
  const button = element('button', 'icon', picture);
  button.addEventListener('click', onClick);
  return button;
}

export function name(button: HTMLElement, label: string): HTMLElement {
  button.title = label;
  button.ariaLabel = label;
  return button;
}

/** An unchanged node keeps its selection, and a screen reader does not read it again. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Moves only what is out of place, since a moved element loses the focus and a click under way. */
export function arrange(parent: Element, children: Element[]): void {
  const kept = new Set(children);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  for (const [index, child] of children.entries())
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
}

/** Keeps one part for each key, for as long as that key is asked for. */
export function partsByKey<Part>(): (keys: string[], make: (key: string) => Part) => Map<string, Part> {
  let parts = new Map<string, Part>();
  return (keys, make) => (parts = new Map(keys.map((key) => [key, parts.get(key) ?? make(key)])));
}
