/** The states, in the order in which the board lists them. */
export const STATES = ['permission', 'waiting', 'error', 'ready', 'working'] as const;

export type State = (typeof STATES)[number];

/** Why a session is in its state: what it asks for, what broke, or that it finished a turn. */
export const REASONS = [
  'approval',
  'question',
  'plan',
  'form',
  'startup',
  'limit',
  'login',
  'billing',
  'server',
  'failure',
  'done',
] as const;

export type Reason = (typeof REASONS)[number];

/** True for the states in which the agent has a dialog open. */
export function hasDialog(state: State): boolean {
  return state === 'permission' || state === 'waiting';
}

/** True for the states in which the agent cannot go on without the user. */
export function isHalted(state: State): boolean {
  return hasDialog(state) || state === 'error';
}
