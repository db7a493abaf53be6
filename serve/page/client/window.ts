// The window around the board: how it looks, which the browser remembers, and the one that stays on top.
import styles from './style.css';

const STORED_AS = 'claudebar-1';
const FLOATING_SIZE = { width: 380, height: 460 };

interface Appearance {
  isCompact: boolean;
  /** Unset, it follows the system. */
  scheme?: 'light' | 'dark';
}

export interface BoardWindow {
  toggleCompact: () => void;
  toggleScheme: () => void;
  isCompact: () => boolean;
  /** Undefined where the browser cannot. */
  togglePopOut: (() => void) | undefined;
}

function storedAppearance(): Appearance {
  try {
    return {
      isCompact: false,
      ...(JSON.parse(localStorage.getItem(STORED_AS) ?? '{}') as Partial<Appearance>),
    };
  } catch {
    // A browser that blocks cookies blocks this too.
    return { isCompact: false };
  }
}

/** `placeholder` stays in the tab while the board is in a window of its own. */
export function openBoardWindow(
  board: HTMLElement,
  placeholder: HTMLElement,
  onKey: (event: KeyboardEvent) => void,
): BoardWindow {
  const appearance = storedAppearance();
  let floating: Window | undefined;

  function apply(): void {
    board.classList.toggle('compact', appearance.isCompact);
    for (const { documentElement } of [document, board.ownerDocument])
      documentElement.style.colorScheme = appearance.scheme ?? '';
  }

  function change(to: Partial<Appearance>): void {
    Object.assign(appearance, to);
    apply();
    localStorage.setItem(STORED_AS, JSON.stringify(appearance));
  }

  function attachBoardTo(target: Window): void {
    const sheet = new (target as typeof window).CSSStyleSheet();
    sheet.replaceSync(styles);
    target.document.adoptedStyleSheets = [sheet];
    target.document.addEventListener('keydown', onKey);
    target.document.body.append(board);
    apply();
  }

  async function popOut(): Promise<void> {
    floating = await window.documentPictureInPicture?.requestWindow(FLOATING_SIZE);
    if (!floating) return;
    attachBoardTo(floating);
    document.body.append(placeholder);
    floating.addEventListener('pagehide', () => {
      floating = undefined;
      placeholder.replaceWith(board);
    });
  }

  attachBoardTo(window);
  return {
    toggleCompact: () => change({ isCompact: !appearance.isCompact }),
    isCompact: () => appearance.isCompact,
    toggleScheme() {
      const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
      // Switching back follows the system again.
      change({
        scheme: (appearance.scheme ?? system) === system ? (system === 'dark' ? 'light' : 'dark') : undefined,
      });
    },
    togglePopOut:
      window.documentPictureInPicture && ((): void => (floating ? floating.close() : void popOut())),
  };
}
