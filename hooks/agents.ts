// The list of supported agents, and a table of them for each job.
import type { Agent, Answerer, Observer, Router } from './agent.ts';
import * as antigravity from './antigravity/index.ts';
import * as claude from './claude/index.ts';
import * as codex from './codex/index.ts';
import * as copilot from './copilot/index.ts';
import * as cursor from './cursor/index.ts';
import * as gemini from './gemini/index.ts';
import * as kimi from './kimi/index.ts';
import * as opencode from './opencode/index.ts';
import * as pi from './pi/index.ts';
import * as qwen from './qwen/index.ts';
import { observeReports } from './report/observe.ts';

// Each key must be the name of its import, which is how the tables below are written out for a bundle.
const AGENTS = { claude, codex, opencode, pi, gemini, copilot, kimi, qwen, antigravity, cursor };

export type AgentName = keyof typeof AGENTS;

/** The agent that is set up, and started, when no other is named or detected. */
export const DEFAULT_AGENT: AgentName = 'claude';

/**
 * What each agent that has the job exports for it. setup/program/agent-tables.ts writes each call out as an
 * object, so that a bundle holds only the jobs that it does.
 */
export function tableOf<Job extends keyof Agent>(job: Job): Record<AgentName, Agent[Job]> {
  const agents: Record<AgentName, Agent> = AGENTS;
  const entries = Object.entries(agents).flatMap(([name, agent]) => (agent[job] ? [[name, agent[job]]] : []));
  return Object.fromEntries(entries) as Record<AgentName, Agent[Job]>;
}

export const TRANSLATORS = tableOf('translate');
export const TOOL_EVENTS = tableOf('toolEvents');
export const ROUTERS: Partial<Record<string, Router>> = tableOf('route');
export const ANSWERERS: Partial<Record<string, Answerer>> = tableOf('answerer');
export const RESUMERS = tableOf('resumer');
export const PERMISSION_RESETS = tableOf('resetPermissions');
export const SETUPS = tableOf('setup');
export const EXAMINERS = tableOf('examine');

/** Scripts that report for themselves are observed like an agent. */
export function listObservers(): [string, Observer][] {
  return Object.entries({ ...tableOf('observe'), report: observeReports });
}

export function listObserverVariables(): string[] {
  return Object.values(tableOf('observerVariable')).filter((name) => name !== undefined);
}

// Every table has the names, and this one adds the least code to a bundle.
export function agentNames(): AgentName[] {
  return Object.keys(RESUMERS) as AgentName[];
}

export function isAgentName(name: string): name is AgentName {
  return Object.hasOwn(RESUMERS, name);
}

/** What a hook must print for this agent. Most agents need no reply, and get an empty string. */
export function hookReplyFor(agent: string): string {
  const integration = isAgentName(agent) ? SETUPS[agent].integration : undefined;
  return (integration?.kind === 'hooks' && integration.reply) || '';
}
