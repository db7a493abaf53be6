// The window around the board: how it looks, which the browser remembers, and the one that stays on top.
import styles from './style.css';

const STORED_AS = 'claudebar-1';
const FLOATING_SIZE = { width: 380, height: 460 };

interface Look {
  isCompact: boolean;
  /** Unset, it follows the system. */
  scheme?: 'light' | 'dark';
}

export interface Frame {
  toggleCompact: () => void;
  toggleScheme: () => void;
  isCompact: () => boolean;
  /** Undefined where the browser cannot. */
  togglePopOut: (() => void) | undefined;
}

function storedLook(): Look {
  try {
    return { isCompact: false, ...(JSON.parse(localStorage.getItem(STORED_AS) ?? '{}') as Partial<Look>) };
  } catch {
    // A browser that blocks cookies blocks this too.
    return { isCompact: false };
  }
}

/** `placeholder` stays in the tab while the board is in a window of its own. */
export function openFrame(
  board: HTMLElement,
  placeholder: HTMLElement,
  onKey: (event: KeyboardEvent) => void,
): Frame {
  const look = storedLook();
  let floating: Window | undefined;

  function apply(): void {
    board.classList.toggle('compact', look.isCompact);
    for (const { documentElement } of [document, board.ownerDocument])
      documentElement.style.colorScheme = look.scheme ?? '';
  }

  function change(to: Partial<Look>): void {
    Object.assign(look, to);
    apply();
    localStorage.setItem(STORED_AS, JSON.stringify(look));
  }

  function furnish(target: Window): void {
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
    furnish(floating);
    document.body.append(placeholder);
    floating.addEventListener('pagehide', () => {
      floating = undefined;
      placeholder.replaceWith(board);
    });
  }

  furnish(window);
  return {
    toggleCompact: () => change({ isCompact: !look.isCompact }),
    isCompact: () => look.isCompact,
    toggleScheme() {
      const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
      // Switching back follows the system again.
      change({
        scheme: (look.scheme ?? system) === system ? (system === 'dark' ? 'light' : 'dark') : undefined,
      });
    },
    togglePopOut:
      window.documentPictureInPicture && ((): void => (floating ? floating.close() : void popOut())),
  };
}
