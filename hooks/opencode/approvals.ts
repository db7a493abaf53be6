// Runs inside OpenCode 1 and 2. Describes a permission request, whose event names only patterns, with the help of
// the tool call that it is about.
import type { Ask } from '../../core/model/events.ts';
import type { RequestContent } from '../../core/model/request.ts';
import { approvalOf, argumentsLine, callRequest, textIn, textRequest } from '../shared/requests/content.ts';
import { patchRequest } from '../shared/requests/file-changes.ts';

export type ToolInput = Record<string, unknown>;

export interface Permission {
  id: string;
  /** What needs permission, such as `edit`, or an MCP tool's name. Undefined for a shell command. */
  action: string | undefined;
  /** The commands, files or patterns that the permission would cover. */
  resources: string;
  patch: string | undefined;
  input: ToolInput | undefined;
}

const MOST_REMEMBERED_CALLS = 16;

/** The inputs of the latest tool calls, by call id. */
export function openRecentCalls(): {
  remember: (id: string | undefined, input: ToolInput | undefined) => void;
  inputOf: (id: string | undefined) => ToolInput | undefined;
} {
  let calls: { id: string; input: ToolInput }[] = [];
  return {
    remember(id, input) {
      // A call's first event has an empty input, and may come after a complete one.
      const isKnown = calls.some((call) => call.id === id);
      if (id && input && !(isKnown && Object.keys(input).length === 0))
        calls = [{ id, input }, ...calls.filter((call) => call.id !== id)].slice(0, MOST_REMEMBERED_CALLS);
    },
    inputOf: (id) => calls.find((call) => call.id === id)?.input,
  };
}

export function askForPermission({ id, action, resources, patch, input }: Permission): Ask {
  // The call is not known if the terminal was opened after it, and the patterns alone are not the whole request.
  const withInput = (request: RequestContent): RequestContent =>
    input ? request : { ...request, truncated: true };
  const given = input ?? {};
  if (action === undefined) {
    const command = textIn(given, 'command') || resources;
    return approvalOf(id, command, withInput(textRequest('command', command, textIn(given, 'description'))));
  }
  if (patch) return approvalOf(id, `${action} ${resources}`, patchRequest(patch));
  // An MCP tool's permission covers any arguments, so only the call says what it is about.
  if (resources === '*')
    return approvalOf(id, `${action} ${argumentsLine(given)}`, withInput(callRequest('tool', action, given)));
  return approvalOf(
    id,
    `${action} ${resources}`,
    withInput(callRequest('tool', `${action} ${resources}`, given)),
  );
}
