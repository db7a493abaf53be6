import { Failure } from '../core/errors.ts';
import type { Command } from '../core/run.ts';
import type { Evidence, Session } from '../core/session.ts';
import type { Config } from '../core/settings.ts';
import type { System } from '../core/system.ts';

/** Ways to bring the session forward, best first. */
function planFocus(
  { root }: Session,
  { facts }: Evidence,
  config: Config,
  platform: string,
): Command['argv'][] {
  const ide: Command['argv'][] = config.IDE_CMD ? [[config.IDE_CMD, root]] : [];
  if (platform !== 'darwin') return [...ide, ['xdg-open', root]];
  const activate = (app: string | undefined): Command['argv'][] => (app ? [['open', '-b', app]] : []);
  const own = activate(facts.terminal.__CFBundleIdentifier);
  const isInIde = facts.terminal.TERMINAL_EMULATOR === 'JetBrains-JediTerm';
  return [
    ...(isInIde ? [...ide, ...own] : [...own, ...ide]),
    ...activate(config.TERMINAL_BUNDLE_ID),
    ['open', '-R', root],
  ];
}

export async function focus(
  session: Session,
  evidence: Evidence,
  config: Config,
  system: System,
): Promise<void> {
  for (const argv of planFocus(session, evidence, config, system.platform)) {
    if ((await system.run({ argv })).ok) return;
  }
  throw new Failure('Nothing could bring that session forward; set IDE_CMD or TERMINAL_BUNDLE_ID.');
}
