// The list of supported agents.
import type {
  AgentSetup,
  Answerer,
  Examiner,
  Observer,
  PermissionReset,
  Resumer,
  Router,
  Translator,
} from './agent.ts';
import { observeAntigravity } from './antigravity/observe.ts';
import { antigravityResumer } from './antigravity/resume.ts';
import { antigravitySetup, examineAntigravity } from './antigravity/setup.ts';
import { translateAntigravity } from './antigravity/translate.ts';
import { claudeAnswerer } from './claude/answering/deliver.ts';
import { routeClaude } from './claude/answering/route.ts';
import { CLAUDE_CONFIG_VARIABLE } from './claude/config-dirs.ts';
import { observeClaude } from './claude/observe.ts';
import { claudeResumer } from './claude/resume.ts';
import { claudeSetup, examineClaude } from './claude/setup.ts';
import { translateClaude } from './claude/translate.ts';
import { codexAnswerer } from './codex/answering/answerer.ts';
import { routeCodex } from './codex/answering/route.ts';
import { observeCodex } from './codex/observe.ts';
import { codexResumer } from './codex/resume.ts';
import { resetCodexPermissions } from './codex/resume-permissions.ts';
import { codexSetup, examineCodex } from './codex/setup.ts';
import { CODEX_TOOL_RESULT, translateCodex } from './codex/translate.ts';
import { observeGemini } from './gemini/observe.ts';
import { geminiResumer } from './gemini/resume.ts';
import { examineGemini, geminiSetup } from './gemini/setup.ts';
import { GEMINI_TOOL_RESULT, translateGemini } from './gemini/translate.ts';
import { observeOpenCode } from './opencode/observe.ts';
import { opencodeResumer } from './opencode/resume.ts';
import { examineOpenCode, opencodeSetup } from './opencode/setup.ts';
import { piResumer } from './pi/resume.ts';
import { examinePi, piSetup } from './pi/setup.ts';
import { observeReports } from './report/observe.ts';
import { pluginAnswerer, routeMessage } from './shared/in-process/answering.ts';
import { translateMessage } from './shared/in-process/translate.ts';
import { observeHooksAlone } from './shared/live-sessions.ts';

// One table per job rather than one object per agent, so the bundler can drop the jobs an entry never does.
export const TRANSLATORS = {
  claude: translateClaude,
  codex: translateCodex,
  opencode: translateMessage,
  pi: translateMessage,
  gemini: translateGemini,
  antigravity: translateAntigravity,
} satisfies Record<string, Translator>;

/** The event that an agent fires after every tool call, if its only use is to close a request. */
export const TOOL_RESULT_EVENTS: Partial<Record<AgentName, string>> = {
  codex: CODEX_TOOL_RESULT,
  gemini: GEMINI_TOOL_RESULT,
};

export const OBSERVERS: Record<AgentName | 'report', Observer> = {
  claude: observeClaude,
  codex: observeCodex,
  opencode: observeOpenCode,
  pi: observeHooksAlone,
  gemini: observeGemini,
  antigravity: observeAntigravity,
  report: observeReports,
};

/** The agents that can be answered from the board are in these two tables. */
export const ROUTERS: Partial<Record<string, Router>> = {
  claude: routeClaude,
  codex: routeCodex,
  opencode: routeMessage,
};

export const ANSWERERS: Partial<Record<string, Answerer>> = {
  claude: claudeAnswerer,
  codex: codexAnswerer,
  opencode: pluginAnswerer,
};

export const RESUMERS: Record<AgentName, Resumer> = {
  claude: claudeResumer,
  codex: codexResumer,
  opencode: opencodeResumer,
  pi: piResumer,
  gemini: geminiResumer,
  antigravity: antigravityResumer,
};

export const PERMISSION_RESETS: Partial<Record<AgentName, PermissionReset>> = {
  codex: resetCodexPermissions,
};

/** The environment variables that observers read. */
export const OBSERVER_VARIABLES = [CLAUDE_CONFIG_VARIABLE];

export const SETUPS: Record<AgentName, AgentSetup> = {
  claude: claudeSetup,
  codex: codexSetup,
  opencode: opencodeSetup,
  pi: piSetup,
  gemini: geminiSetup,
  antigravity: antigravitySetup,
};

export const EXAMINERS: Record<AgentName, Examiner> = {
  claude: examineClaude,
  codex: examineCodex,
  opencode: examineOpenCode,
  pi: examinePi,
  gemini: examineGemini,
  antigravity: examineAntigravity,
};

export type AgentName = keyof typeof TRANSLATORS;

export function isAgentName(name: string): name is AgentName {
  return Object.hasOwn(TRANSLATORS, name);
}

export function agentNames(): AgentName[] {
  return Object.keys(SETUPS) as AgentName[];
}

/** The agent that is set up, and started, when no other is named or detected. */
export const DEFAULT_AGENT: AgentName = 'claude';

/** What a hook must print for this agent. Most agents need no reply, and get an empty string. */
export function hookReplyFor(agent: string): string {
  const integration = isAgentName(agent) ? SETUPS[agent].integration : undefined;
  return (integration?.kind === 'hooks' && integration.reply) || '';
}
