// When a standby paints the Bar.

/** `unreachable`: neither the hub nor the Bar answered, so the fault may be this computer's own. */
export type Probe = 'healthy' | 'hubWithoutBar' | 'missed' | 'unreachable';

export interface TakeoverState {
  /** Probes in a row that found the Bar with nobody to paint it. */
  strikes: number;
  isPainting: boolean;
}

const STRIKES_TO_TAKE_OVER = 3;

export const STANDING_BY: TakeoverState = { strikes: 0, isPainting: false };

export function afterProbe({ strikes, isPainting }: TakeoverState, probe: Probe): TakeoverState {
  if (probe === 'healthy') return STANDING_BY;
  if (probe === 'unreachable') return { strikes: 0, isPainting };
  return { strikes: strikes + 1, isPainting: isPainting || strikes + 1 >= STRIKES_TO_TAKE_OVER };
}
