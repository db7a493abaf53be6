// The rule for when a standby takes over the BUSY Bar from the hub, and when it stops.

/**
 * The result of one check of the hub. `missed`: the hub did not answer, but the device did. `unreachable`:
 * the hub is not painting, and the device did not answer either, so the fault may be this machine's own.
 */
export type Probe = 'healthy' | 'hubWithoutBar' | 'missed' | 'unreachable';

export interface TakeoverState {
  /** The number of consecutive probes that found the device reachable and the hub not painting it. */
  failedProbes: number;
  isPainting: boolean;
}

const FAILED_PROBES_TO_TAKE_OVER = 3;

export const STANDING_BY: TakeoverState = { failedProbes: 0, isPainting: false };

export function afterProbe({ failedProbes, isPainting }: TakeoverState, probe: Probe): TakeoverState {
  if (probe === 'healthy') return STANDING_BY;
  if (probe === 'unreachable') return { failedProbes: 0, isPainting };
  return {
    failedProbes: failedProbes + 1,
    isPainting: isPainting || failedProbes + 1 >= FAILED_PROBES_TO_TAKE_OVER,
  };
}
