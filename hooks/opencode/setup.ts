import type { Setup } from '../agent.ts';
import { dirFrom } from '../shared/session-info.ts';
import { probeMessage } from '../shared/in-process/translate.ts';

export const opencodeSetup: Setup = {
  label: 'OpenCode',
  command: 'opencode',
  configDir: (system) => `${dirFrom(system.env.XDG_CONFIG_HOME, '~/.config', system)}/opencode`,
  wiring: {
    kind: 'plugin',
    files: {
      'plugins/claudebar.js': { entry: 'hooks/opencode/plugin.ts' },
      'plugins/claudebar/index.js': { text: "export default { id: 'claudebar.service', setup() {} };\n" },
      'plugins/claudebar/tui.js': { entry: 'hooks/opencode/tui.ts' },
    },
  },
  probe: probeMessage,
  examine: () => [],
};
