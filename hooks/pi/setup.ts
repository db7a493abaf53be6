import type { Setup } from '../agent.ts';
import { dirFrom } from '../shared/session-info.ts';
import { probeMessage } from '../shared/in-process/translate.ts';

export const piSetup: Setup = {
  label: 'pi',
  command: 'pi',
  configDir: (system) => dirFrom(system.env.PI_CODING_AGENT_DIR, '~/.pi/agent', system),
  wiring: { kind: 'plugin', files: { 'extensions/claudebar.ts': { entry: 'hooks/pi/extension.ts' } } },
  probe: probeMessage,
  examine: () => [],
};
