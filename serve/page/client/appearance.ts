// The choices of appearance that the browser remembers. Each has a key of its own, since a tab that wrote them
// all would undo what another tab has chosen.

const KEY_PREFIX = 'claudebar-1.';
/** Release 0.1.0 stored all the choices in one object. It still counts for any that has not been made since. */
const RELEASED_KEY = 'claudebar-1';

export interface Appearance {
  isCompact: boolean;
  /** Null when the colour scheme follows the system's. */
  scheme: 'light' | 'dark' | null;
}

const DEFAULTS: Appearance = { isCompact: false, scheme: null };

function readChoice<Name extends keyof Appearance>(name: Name): Appearance[Name] {
  try {
    const stored = localStorage.getItem(KEY_PREFIX + name);
    if (stored !== null) return JSON.parse(stored) as Appearance[Name];
    const released = JSON.parse(localStorage.getItem(RELEASED_KEY) ?? '{}') as Partial<Appearance>;
    return { ...DEFAULTS, ...released }[name];
  } catch {
    // A browser that blocks cookies blocks localStorage too.
    return DEFAULTS[name];
  }
}

export function readAppearance(): Appearance {
  return { isCompact: readChoice('isCompact'), scheme: readChoice('scheme') };
}

export function storeChoices(choices: Partial<Appearance>): void {
  try {
    for (const [name, value] of Object.entries(choices))
      localStorage.setItem(KEY_PREFIX + name, JSON.stringify(value));
  } catch {
    // Without storage, a choice lasts until the page is reloaded.
  }
}
