// Reads a session's log for what fires no hook: an approval, a refusal, Esc, an error, and the work of subagents.
import { excerpt } from '../../core/base/text.ts';
import type { SessionEvent } from '../../core/model/events.ts';
import { type LastWords, lastWordsOf } from '../../core/model/last-words.ts';
import { replay } from '../../core/model/timeline.ts';
import type { LineReducer } from '../../core/system/tail.ts';
import { askedInLog, LOG_TAIL_BYTES, withEvent } from '../shared/log-events.ts';
import { failureReason } from '../shared/session-info.ts';
import { type LogLine, parseLogLine } from './log-lines.ts';
import { askIn } from './requests.ts';

export interface Log {
  events: SessionEvent[];
  model?: string;
  effort?: string;
  contextPercent?: number;
  /** Set while the latest reply is one that calls no tool, and so ends the turn. */
  finalReply?: { lastWords?: LastWords };
  /** When a dialog last closed. */
  settledAt?: number;
  /** Set if the last line is about the hooks of an event. */
  lastHook?: { event: string; isRunning: boolean };
  /** The latest turn began in lines that were skipped. */
  isTurnUnread?: boolean;
}

/** The event of a line that may be a subagent's. */
function sharedEventFor(line: LogLine, at: number, cwd: string): SessionEvent | undefined {
  const { type, data, agentId: actor = null } = line;
  const ask = askIn(line, cwd);
  if (ask) return askedInLog(ask, at, actor);
  switch (type) {
    case 'permission.completed':
      return { type: 'answered', at, actor, call: data.requestId ?? '' };
    case 'tool.execution_complete':
      return { type: 'answered', at, actor, call: data.toolCallId ?? '' };
    case 'subagent.started':
      return actor && data.executionMode === 'background'
        ? { type: 'delegated', at, agent: actor }
        : undefined;
    case 'subagent.completed':
    case 'subagent.failed':
      return actor ? { type: 'returned', at, agent: actor } : undefined;
    default:
      return undefined;
  }
}

/** Copilot calls each request to the model a turn. The user's turn ends with the one whose reply is final. */
function turnEventFor({ type, data }: LogLine, at: number, { finalReply }: Log): SessionEvent | undefined {
  switch (type) {
    case 'session.resume':
      return { type: 'started', at, replaces: false, isResumed: true };
    case 'user.message':
      // A `source` names the skill or the agent that sent a message.
      return (data.source ?? 'user') === 'user'
        ? { type: 'prompted', at, prompt: excerpt(data.content) }
        : undefined;
    case 'assistant.turn_start':
      return { type: 'woke', at, returned: null };
    case 'assistant.turn_end':
      return finalReply && { type: 'finished', at, background: null, lastWords: finalReply.lastWords };
    case 'abort':
      return { type: 'interrupted', at };
    case 'hook.end': {
      const isRefused = data.hookType === 'userPromptSubmitted' && data.output?.decision === 'block';
      return isRefused ? { type: 'interrupted', at } : undefined;
    }
    // An automatic compaction happens inside a turn, which goes on.
    case 'session.compaction_start':
      return data.trigger === 'manual' ? { type: 'woke', at, returned: null } : undefined;
    case 'session.compaction_complete':
      return data.trigger === 'manual' ? { type: 'finished', at, background: null } : undefined;
    case 'session.error': {
      const reason = failureReason(`${data.statusCode} ${data.errorType} ${data.message}`);
      return { type: 'failed', at, reason, detail: excerpt(data.message) };
    }
    default:
      return undefined;
  }
}

function factsIn({ type, data }: LogLine, { model }: Log): Partial<Log> {
  switch (type) {
    case 'session.model_change':
      return { model: excerpt(data.newModel) ?? model, effort: excerpt(data.reasoningEffort) ?? undefined };
    case 'session.usage_record': {
      const { interactionType = 'conversation-agent', inputTokens, maxPromptTokens } = data.usage ?? {};
      const isKnown = interactionType === 'conversation-agent' && inputTokens && maxPromptTokens;
      return isKnown ? { contextPercent: (100 * inputTokens) / maxPromptTokens } : {};
    }
    case 'assistant.message':
      return {
        model: excerpt(data.model) ?? model,
        finalReply: data.toolRequests?.length ? undefined : { lastWords: lastWordsOf(data.content) },
      };
    case 'session.compaction_complete':
      return { contextPercent: undefined };
    case 'session.task_complete':
      return { finalReply: { lastWords: lastWordsOf(data.summary) } };
    case 'assistant.turn_start':
    case 'assistant.turn_end':
    case 'abort':
      return { finalReply: undefined, isTurnUnread: false };
    default:
      return {};
  }
}

/** An MCP server's form is not in the log, and has surely closed only once all of a reply's calls have ended. */
function closesDialog({ type, agentId, data }: LogLine, { events }: Log): boolean {
  if (type === 'tool.execution_complete')
    return replay(events).requests.some(({ ask }) => ask.call === data.toolCallId);
  if (type === 'assistant.turn_end') return !agentId;
  return type === 'permission.completed' || type === 'subagent.completed';
}

function withLine(log: Log, line: LogLine, cwd: string): Log {
  const at = Date.parse(line.timestamp) || 0;
  const isMain = !line.agentId;
  const { hookType } = line.data;
  const event = sharedEventFor(line, at, cwd) ?? (isMain ? turnEventFor(line, at, log) : undefined);
  return {
    ...log,
    ...(isMain && factsIn(line, log)),
    events: event ? withEvent(log.events, event) : log.events,
    settledAt: closesDialog(line, log) ? at : log.settledAt,
    lastHook: hookType ? { event: hookType, isRunning: line.type === 'hook.start' } : undefined,
  };
}

/** `cwd` is the session's folder, to which the files in its requests are relative. */
export function logReducer(cwd: string): LineReducer<Log> {
  return {
    name: 'copilot log',
    tailBytes: LOG_TAIL_BYTES,
    empty: { events: [] },
    fold: (log, lines) =>
      lines
        .flatMap((raw) => parseLogLine(raw) ?? [])
        .reduce((soFar, line) => withLine(soFar, line, cwd), log),
    afterGap(log, head) {
      const { model, effort } = log.model ? log : head();
      return { events: [], model, effort, isTurnUnread: true };
    },
  };
}
