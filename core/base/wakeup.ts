// Lets a loop sleep until there is something to do.

export interface Wakeup {
  /** Ends the current wait. If nothing is waiting, the next wait ends at once. */
  raise: () => void;
  /** Sleeps until `raise` is called or the time is up. Only one caller may wait at a time. */
  wait: (longestMs: number) => Promise<void>;
}

export function openWakeup(): Wakeup {
  let isRaised = false;
  let wake = (): void => undefined;
  return {
    raise() {
      isRaised = true;
      wake();
    },
    async wait(longestMs) {
      let timer: NodeJS.Timeout | undefined;
      if (!isRaised)
        await new Promise<void>((resolve) => {
          wake = resolve;
          timer = setTimeout(resolve, longestMs);
        });
      clearTimeout(timer);
      isRaised = false;
    },
  };
}
