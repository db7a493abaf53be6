// What install does when it turns answering on or off, besides changing the agents' hooks.
import { listRouteFiles } from '../core/store/answer-routes.ts';
import { ensurePageSecret } from '../core/store/page-secret.ts';
import type { Paths } from '../core/system/paths.ts';
import { planRemoval, type SetupPlan } from './plan.ts';

const TURNED_ON =
  "You can now answer Claude Code, Codex and OpenCode from a request's submenu, the live board, claudebar open and claudebar answer. Restart OpenCode if it is running. To end this, install with --no-answers.";
const TURNED_OFF = 'Answering is off. Requests are answered in their terminals.';

export function planAnswering({ wasOn, isOn }: { wasOn: boolean; isOn: boolean }, paths: Paths): SetupPlan {
  const notes = wasOn === isOn ? [] : [isOn ? TURNED_ON : TURNED_OFF];
  if (isOn) {
    const turnOn = {
      summary: "Turn on answering from the board, and make the page's secret",
      apply: () => void ensurePageSecret(paths),
    };
    return { changes: wasOn ? [] : [turnOn], notes };
  }
  const files = [...listRouteFiles(paths), paths.pageSecret, paths.pageOpener];
  return { changes: planRemoval("End the waiting hooks, and delete the page's secret", files), notes };
}
