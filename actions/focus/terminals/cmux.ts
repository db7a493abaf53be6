import { raiseAppOnly } from '../apps.ts';
import { runCommand } from '../steps.ts';
import { FOCUSED, type TerminalApp } from '../terminal.ts';

const APP = 'com.cmuxterm.app';

export const cmux: TerminalApp = {
  name: 'cmux',
  bundleId: APP,
  process: /\/cmux[^/]*\.app\//,
  // cmux is built on Ghostty, so its TERM_PROGRAM can be "ghostty".
  matchesEnv: (env) =>
    env.CMUX_SURFACE_ID !== undefined && /^(ghostty|cmux)$/.test(env.TERM_PROGRAM ?? 'cmux'),
  *focus(location, context) {
    const ids = [location.env.CMUX_WORKSPACE_ID ?? '', location.env.CMUX_SURFACE_ID ?? ''];
    const isLinkable = ids.every((id) => /^\w[\w:-]*$/.test(id));
    if (isLinkable && (yield* runCommand('open', `cmux://workspace/${ids[0]}/surface/${ids[1]}`)).ok)
      return FOCUSED;
    return yield* raiseAppOnly(
      APP,
      location,
      context,
      "cmux did not take a link to the session's pane. Update cmux.",
    );
  },
};
