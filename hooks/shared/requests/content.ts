// Builds the whole of a request from the parts that agents have in common.
import { excerpt } from '../../../core/base/text.ts';
import type { Ask } from '../../../core/model/events.ts';
import { plainStartOf } from '../../../core/model/last-words.ts';
import type { RequestContent } from '../../../core/model/request.ts';
import { wholeText } from '../../../core/model/whole-text.ts';

/** The names that tools give to the argument which says what a call does. */
const MAIN_ARGUMENT = /^(?:sql|query|statement|command|code|script)$/i;

export function approvalOf(call: string, line: string, request: RequestContent): Ask {
  return { reason: 'approval', call, detail: excerpt(line), request };
}

export function askToRun(call: string, command: string, description?: string): Ask {
  return approvalOf(call, command, textRequest('command', command, description));
}

/** The request of a tool that has no form of its own, which may be an MCP server's. */
export function askToCall(call: string, tool: string, input: Record<string, unknown>): Ask {
  const mcpName = mcpToolName(tool);
  const name = mcpName ?? tool;
  return approvalOf(
    call,
    `${name} ${argumentsLine(input)}`,
    callRequest(mcpName ? 'mcp' : 'tool', name, input),
  );
}

export function askAboutPlan(call: string, plan: string): Ask {
  const request = plan ? textRequest('plan', plan) : undefined;
  return { reason: 'plan', call, detail: excerpt(plainStartOf(plan)), request };
}

/** An argument's text, which is empty if the argument is missing or of another type. */
export function textIn(input: Record<string, unknown>, name: string): string {
  return typeof input[name] === 'string' ? input[name] : '';
}

export function textRequest(
  kind: RequestContent['kind'],
  text: string,
  description?: string | null,
): RequestContent {
  return {
    kind,
    ...wholeText(text),
    description: excerpt(description),
    questions: null,
    change: null,
    leavesSandbox: false,
  };
}

/** A call's arguments, one `name: value` each. The lines of a longer value are indented below its name. */
function argumentsText(input: Record<string, unknown>): string {
  const lines = Object.entries(input).map(([name, value]) => {
    const text = typeof value === 'string' && value !== '' ? value : JSON.stringify(value, null, 2);
    const label = /^[\w.-]+$/.test(name) ? name : JSON.stringify(name);
    return text.includes('\n') ? `${label}:\n  ${text.replaceAll('\n', '\n  ')}` : `${label}: ${text}`;
  });
  return lines.join('\n');
}

/** The same on one line, for a row. The main argument comes first, since the line's end may be cut. */
export function argumentsLine(input: Record<string, unknown>): string {
  return Object.entries(input)
    .toSorted(([a], [b]) => Number(MAIN_ARGUMENT.test(b)) - Number(MAIN_ARGUMENT.test(a)))
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(', ');
}

/** The request of a tool that has no form of its own. */
export function callRequest(
  kind: 'mcp' | 'tool',
  name: string,
  input: Record<string, unknown>,
): RequestContent {
  return textRequest(kind, `${name}\n${argumentsText(input)}`.trimEnd());
}

/** Turns an MCP tool's name, mcp__server__tool, into "server: tool". Undefined for any other tool. */
export function mcpToolName(tool: string): string | undefined {
  return tool.startsWith('mcp__') ? tool.replace(/^mcp__(.+?)__/, '$1: ') : undefined;
}
