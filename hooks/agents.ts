import type { Observer, Setup, Translator } from './agent.ts';
import { observeClaude } from './claude/observe.ts';
import { claudeSetup } from './claude/setup.ts';
import { translateClaude } from './claude/translate.ts';

// One table per job rather than one object per agent, so that the bundler can drop the jobs an entry never does.
export const TRANSLATORS = { claude: translateClaude } satisfies Record<string, Translator>;
export const OBSERVERS: Record<AgentName, Observer> = { claude: observeClaude };
export const SETUPS: Record<AgentName, Setup> = { claude: claudeSetup };

export type AgentName = keyof typeof TRANSLATORS;

export function isAgentName(name: string): name is AgentName {
  return Object.hasOwn(TRANSLATORS, name);
}
