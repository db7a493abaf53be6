// What a thread's status says about its requests for approval. The daemon has one flag for all of a thread's
// dialogs, and sets it only once every hook has left. So a request without the flag may be decided, or still to come.
import { STATUS_LAG_MS } from '../../core/model/derive-state.ts';
import type { OpenRequest } from '../../core/model/timeline.ts';
import type { ThreadStatus } from './thread-status.ts';

/** What earlier reads saw of a thread. A request is known by its time. */
export interface DialogMemory {
  /** The request that was the only one while the flag was set, so that the dialog was surely its own. */
  shown?: number;
  /** The requests that have been seen without the flag. */
  passed: number[];
}

export interface DialogVerdict {
  /** The requests that the user is not being asked now. */
  withoutDialog: OpenRequest[];
  /** The one among them whose dialog has been seen to open and to close. */
  decided?: OpenRequest;
  memory: DialogMemory;
}

export function judgeDialogs(
  requests: OpenRequest[],
  status: ThreadStatus | undefined,
  memory: DialogMemory,
  now: number,
): DialogVerdict {
  // A reply that is late once must not bring back a request that has passed.
  if (!status) return { withoutDialog: requests.filter(({ at }) => memory.passed.includes(at)), memory };
  const flags = status.type === 'active' ? status.activeFlags : undefined;
  if (flags?.includes('waitingOnApproval')) return whileAsking(requests, memory);
  if (flags?.every((flag) => flag === 'waitingOnUserInput')) return whileWorking(requests, memory, now);
  return { withoutDialog: [], memory };
}

/** The dialog is that of a request made since the flag was last clear, or if there is none, one that was held back. */
function whileAsking(requests: OpenRequest[], memory: DialogMemory): DialogVerdict {
  const passed = requests.filter(({ at }) => memory.passed.includes(at));
  const withoutDialog = passed.length < requests.length ? passed : [];
  const shown = requests.length === 1 ? requests[0]?.at : memory.shown;
  return { withoutDialog, memory: { shown, passed: withoutDialog.map(({ at }) => at) } };
}

function whileWorking(requests: OpenRequest[], { shown }: DialogMemory, now: number): DialogVerdict {
  const decided = requests.find(({ at }) => at === shown);
  const withoutDialog = requests.filter(
    (request) => request === decided || Math.abs(now - request.at) >= STATUS_LAG_MS,
  );
  return { withoutDialog, decided, memory: { shown, passed: withoutDialog.map(({ at }) => at) } };
}
