// Keeps text that was meant for a field from running as keys, if the field goes while the user is typing.

/** The keys that end a text. They could not be part of one. */
const ENDS_TEXT = ['Enter', 'Escape', 'Tab'];

/**
 * Guards the keys while `panel` is open. `textKey` opens a field, and so begins a text even if it cannot open one.
 * `onDropping` is told when the dropping of text begins and ends.
 */
export function guardTyping(
  panel: HTMLDialogElement,
  textKey: () => string | undefined,
  onDropping: (isDropping: boolean) => void,
): (event: KeyboardEvent) => boolean {
  let isTyping = false;
  const isField = (target: EventTarget | null): boolean => (target as Element).matches('.text-field');
  function stop(): void {
    isTyping = false;
    onDropping(false);
  }

  for (const type of ['pointerdown', 'close']) panel.addEventListener(type, stop);
  for (const type of ['focusin', 'input'])
    panel.addEventListener(type, ({ target }) => (isTyping ||= isField(target)));

  return function drops({ key, target }) {
    const isDropped = isTyping && !isField(target);
    if (ENDS_TEXT.includes(key)) stop();
    else if (isDropped) onDropping(true);
    else if (key.toLowerCase() === textKey()) isTyping = true;
    return isDropped;
  };
}
