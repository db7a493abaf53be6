// The hook's second step for a request while answering is on: it saves the request's route.
import type { HookRecord } from '../../core/model/events.ts';
import { sessionKey } from '../../core/model/session.ts';
import { saveRoute } from '../../core/store/answer-routes.ts';
import type { System } from '../../core/system/system.ts';
import { type HookCall, WAIT_ARGUMENT } from '../agent.ts';
import { ROUTERS } from '../agents.ts';
import { COMPLETE_ROUTE_COMMAND } from './complete-route.ts';

/** Returns whether the hook is to wait for the answer. */
export async function openRoute(
  agent: string,
  id: string,
  call: HookCall,
  hookRecord: HookRecord,
  system: System,
): Promise<boolean> {
  const { paths, env } = system;
  const draft = await ROUTERS[agent]?.(call, hookRecord, system);
  if (!draft) return false;
  const { capabilities, details, files } = draft;
  if (files && call.argument !== WAIT_ARGUMENT) return false;

  const events = `${paths.sessions}/${sessionKey(agent, hookRecord.id)}`;
  const waiting = files && { pid: hookRecord.info.pid, files: [events, ...files] };
  saveRoute(paths, id, { agent, capabilities, details, waiting });
  // The agent may hold its dialog back until this hook has left, so another process asks it.
  if (!capabilities)
    system.spawnDetached([paths.launcher, COMPLETE_ROUTE_COMMAND, id], {
      HOME: env.HOME,
      PATH: env.PATH,
      CLAUDEBAR_HOME: paths.home,
    });
  return waiting !== undefined;
}
