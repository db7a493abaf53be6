// Text enters the page only as text nodes and attribute values, never as markup.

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

/** `path` is the icon's strokes, on a grid of 16. */
export function iconButton(path: string, onClick: () => void): HTMLButtonElement {
  const picture = document.createElementNS(SVG, 'svg');
  picture.setAttribute('viewBox', '0 0 16 16');
  picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', path);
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
