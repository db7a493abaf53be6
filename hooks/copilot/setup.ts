import type { AgentSetup, Examiner } from '../agent.ts';
import { findDisabledHooks, withoutRepeats } from '../shared/settings-files.ts';
import { copilotHome } from './files.ts';

// The log has the tools, the subagents and the errors.
const EVENTS = ['sessionStart', 'userPromptSubmitted', 'notification', 'agentStop', 'sessionEnd'];

const hookFileIn = (dir: string): string => `${dir}/hooks/claudebar.json`;

export const copilotSetup: AgentSetup = {
  label: 'Copilot CLI',
  command: 'copilot',
  configDir: copilotHome,
  integration: {
    kind: 'hooks',
    file: hookFileIn,
    format: {
      section: 'hooks',
      version: 1,
      commandKey: 'bash',
      entryFields: { timeoutSec: 5 },
      isFlat: true,
    },
    registration: () => ({ subscriptions: EVENTS.map((event) => ({ event })) }),
  },
  sessionVariables: ['COPILOT_AGENT_SESSION_ID'],
  kit: { name: 'copilot', configVariable: 'COPILOT_HOME' },
  probePayload: (id) => ({ hook_event_name: 'sessionEnd', sessionId: id }),
};

export const examineCopilot: Examiner = (system, dirs, scope) => {
  const check = (files: string[]): ReturnType<Examiner> =>
    findDisabledHooks(files, copilotSetup.label, system);
  const projectFiles = (scope?.folders ?? []).map((folder) =>
    ['settings.json', 'settings.local.json'].map((name) => `${folder}/.github/copilot/${name}`),
  );
  const findings = dirs.flatMap((dir) => {
    const userFiles = [`${dir}/config.json`, `${dir}/settings.json`];
    return [[hookFileIn(dir)], userFiles, ...projectFiles.map((files) => [...userFiles, ...files])].flatMap(
      check,
    );
  });
  return withoutRepeats(findings);
};
