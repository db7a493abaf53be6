// Folds transcript lines into the little that the board needs from them.
import { excerpt } from '../../core/base/text.ts';
import { type Ask, type SessionEvent, UNNAMED_CALL } from '../../core/model/events.ts';
import { type LastWords, lastWordsOf } from '../../core/model/last-words.ts';
import { isFromTheFuture } from '../../core/model/timeline.ts';
import { askFor } from './calls.ts';
import {
  beginsTurn,
  hasMarkers,
  isInterruption,
  isPrompt,
  looksTyped,
  promptIn,
  returnedTask,
} from './prompts.ts';
import { tokensIn } from './tokens.ts';
import { type Block, type MessageLine, parseLine, type TranscriptLine } from './transcript-lines.ts';
import {
  NO_WORK,
  parseToolResult,
  type TurnWork,
  withCalls,
  withResult,
  withSignOfLife,
  workBegunAt,
} from './turn-work.ts';
import { apiFailure } from './vocabulary.ts';

const MOST_TRACKED = 32;
const SCHEDULING_TOOLS = ['ScheduleWakeup', 'CronCreate'];

export interface TranscriptSummary {
  customTitle: string | null;
  aiTitle: string | null;
  prompt: string | null;
  model?: string;
  /** The size of the context at the last reply. */
  tokens?: number;
  /** The time, folder and branch of the last message, and whether that message was the end of a reply. */
  lastMessage?: { at: number; cwd: string | undefined; branch: string | undefined; endsReply: boolean };
  /** The reply that may end the running turn. Once it has, the turn's event holds it. */
  lastWords?: LastWords;
  /** The CLI marks the lines that a person typed, so an unmarked line is not a prompt. */
  isMarked?: boolean;
  /** When a turn last began without a prompt. */
  selfStartedAt?: number;
  /** When a loop last ticked, or a wake-up was last scheduled. */
  scheduledAt?: number;
  /** The wake-up that the latest turn asked for. It is rounded up, so the Stop hook's time is better. */
  wakesAt?: number;
  /** The team that the session leads or belongs to. */
  team?: string;
  /** The session's name in its team, if it is a teammate. */
  teammate?: string;
  /** The newest event of each type that begins or ends a turn. */
  turns: SessionEvent[];
  /** Tool calls that have no result yet. */
  calls: { id: string; ask: Ask; decided: boolean }[];
  /** When a tool call last started or got its result. */
  settledAt: number;
  backgroundSubagents: { id: string; at: number }[];
  work: TurnWork;
}

export const EMPTY_SUMMARY: TranscriptSummary = {
  customTitle: null,
  aiTitle: null,
  prompt: null,
  turns: [],
  calls: [],
  settledAt: 0,
  backgroundSubagents: [],
  work: NO_WORK,
};

/**
 * Side-chain lines belong to a subagent, so they count only in a subagent's own transcript. Old CLIs also
 * wrote them into the main one.
 */
export function summariseLines(
  summary: TranscriptSummary,
  lines: readonly string[],
  isSubagent: boolean,
): TranscriptSummary {
  return lines.reduce((soFar, raw) => {
    const line = parseLine(raw);
    const isStraySubagentLine = line && 'isSidechain' in line && line.isSidechain && !isSubagent;
    return line && !isStraySubagentLine ? withLine(soFar, line) : soFar;
  }, summary);
}

function withLine(summary: TranscriptSummary, line: TranscriptLine): TranscriptSummary {
  switch (line.type) {
    case 'custom-title':
      return { ...summary, customTitle: excerpt(line.customTitle) };
    case 'ai-title':
      return { ...summary, aiTitle: excerpt(line.aiTitle) };
    case 'summary':
      return { ...summary, aiTitle: excerpt(line.summary) };
    case 'last-prompt':
      // This line is repeated throughout the file, so it is a fallback when the prompt is too far back.
      return summary.prompt || !looksTyped(line.lastPrompt)
        ? summary
        : { ...summary, prompt: promptIn(line.lastPrompt) };
    case 'queue-operation':
      return withoutSubagent(summary, returnedTask(line.content));
    case 'call-started':
      return withCallStarted(summary, line.toolUseId, Date.parse(line.timestamp) || 0);
    case 'system':
      return withTurnFinished(summary, Date.parse(line.timestamp) || 0);
    case 'assistant':
      return withAssistantLine(withUsage(withMessage(summary, line), line), line);
    case 'user':
      return withUserLine(withMessage(summary, line), line);
  }
}

function partsOf(line: MessageLine): { at: number; blocks: Block[]; texts: string[] } {
  const { content } = line.message;
  const at = Date.parse(line.timestamp ?? '') || 0;
  if (typeof content === 'string') return { at, blocks: [], texts: [content] };
  return { at, blocks: content, texts: content.flatMap((block) => block.text ?? []) };
}

function withMessage(summary: TranscriptSummary, line: MessageLine): TranscriptSummary {
  const { timestamp = '', cwd, gitBranch: branch, teamName, agentName, isCompactSummary, message } = line;
  return {
    ...summary,
    lastMessage: {
      at: Date.parse(timestamp) || 0,
      cwd,
      branch,
      endsReply: message.stop_reason === 'end_turn',
    },
    isMarked: summary.isMarked || hasMarkers(line),
    ...(isCompactSummary && { tokens: undefined }),
    ...(teamName && agentName && { team: teamName, teammate: agentName }),
  };
}

function withUsage(
  summary: TranscriptSummary,
  { message: { model, usage } }: MessageLine,
): TranscriptSummary {
  // The CLI writes its own notices as replies from the model `<synthetic>`.
  if (!model || model === '<synthetic>') return summary;
  const tokens = usage && tokensIn(usage);
  return { ...summary, model: excerpt(model) ?? undefined, tokens };
}

function withAssistantLine(before: TranscriptSummary, line: MessageLine): TranscriptSummary {
  const { at, blocks, texts } = partsOf(line);
  const summary = { ...before, work: withCalls(before.work, blocks, at) };
  if (line.isApiErrorMessage) return withTurnEnd(summary, apiFailure(line.error, texts[0], at));

  const uses = blocks.filter(({ type }) => type === 'tool_use');
  if (uses.length === 0) {
    const mayEndTurn = texts.length > 0 && line.message.stop_reason !== 'tool_use';
    return mayEndTurn ? { ...summary, lastWords: lastWordsOf(texts.join('\n\n')) } : summary;
  }
  const fresh = uses
    .map(({ id = '', name = '', input }) => ({
      id,
      ask: askFor(name, input, line.cwd ?? '/'),
      decided: false,
    }))
    .filter(({ id }) => !summary.calls.some((call) => call.id === id));
  const calls = [...summary.calls, ...fresh].slice(-MOST_TRACKED);
  const scheduledAt = uses.some(({ name = '' }) => SCHEDULING_TOOLS.includes(name))
    ? at
    : summary.scheduledAt;
  return withTurn({ ...summary, calls, scheduledAt }, { type: 'woke', at, returned: null });
}

function withUserLine(summary: TranscriptSummary, line: MessageLine): TranscriptSummary {
  const { at, blocks, texts } = partsOf(line);
  const hasResults = blocks.some((block) => block.tool_use_id);
  if (!hasResults && isPrompt(line, texts, summary.isMarked ?? false)) {
    const prompt = promptIn(texts.find(looksTyped) ?? texts.join('\n'));
    return withTurn({ ...withNewWork(summary, at), prompt }, { type: 'prompted', at, prompt });
  }
  if (isInterruption(texts)) return withTurnEnd(summary, { type: 'interrupted', at });
  if (hasResults) return withResults(summary, line);

  const returned = returnedTask(texts.join());
  if (!returned && !beginsTurn(line)) return summary;
  const isTick = line.turnOrigin === 'scheduled';
  // A tick and a message to a teammate each bring a new task. A report to a lead continues its work.
  const continued = isTick || line.agentName ? withNewWork(summary, at) : withoutSubagent(summary, returned);
  const scheduledAt = isTick ? at : summary.scheduledAt;
  return withTurn({ ...continued, selfStartedAt: at, scheduledAt }, { type: 'woke', at, returned });
}

function withNewWork(summary: TranscriptSummary, at: number): TranscriptSummary {
  return { ...summary, calls: [], wakesAt: undefined, work: workBegunAt(at, summary.work) };
}

function withResults(summary: TranscriptSummary, line: MessageLine): TranscriptSummary {
  const { at, blocks } = partsOf(line);
  const result = parseToolResult(line.toolUseResult);
  const first = blocks.find((block) => block.tool_use_id);
  const launched = result.isAsync && result.agentId;
  const backgroundSubagents = launched
    ? [...summary.backgroundSubagents, { id: launched, at }].slice(-MOST_TRACKED)
    : summary.backgroundSubagents;
  return {
    ...summary,
    backgroundSubagents,
    settledAt: at,
    team: result.team_name ?? summary.team,
    wakesAt: result.scheduledFor ?? summary.wakesAt,
    // A line has one `toolUseResult`, however many blocks it has.
    work: blocks.reduce(
      (work, block) => withResult(work, block, block === first ? result : {}, at),
      summary.work,
    ),
    calls: summary.calls.filter(({ id }) => !blocks.some((block) => block.tool_use_id === id)),
  };
}

/** A `call-started` line can come before the line of the call itself, so the call may not be known yet. */
function withCallStarted(summary: TranscriptSummary, id: string, at: number): TranscriptSummary {
  const started = {
    id,
    ask: { reason: 'approval', detail: null, call: UNNAMED_CALL },
    decided: true,
  } as const;
  const calls = [...summary.calls.filter((call) => call.id !== id), started].slice(-MOST_TRACKED);
  // The time before the call started may have been spent waiting for an approval.
  return { ...summary, calls, settledAt: at, work: withSignOfLife(summary.work, at, 'wait') };
}

function withoutSubagent(summary: TranscriptSummary, subagent: string | null): TranscriptSummary {
  return { ...summary, backgroundSubagents: summary.backgroundSubagents.filter(({ id }) => id !== subagent) };
}

/** The order of the lines outranks their times, which differ from it after the clock was set back. */
function withTurn(summary: TranscriptSummary, event: SessionEvent): TranscriptSummary {
  const earlier = summary.turns.filter(
    (turn) => turn.type !== event.type && !isFromTheFuture(turn, event.at),
  );
  return { ...summary, lastWords: undefined, turns: [...earlier, event] };
}

function withTurnEnd(summary: TranscriptSummary, event: SessionEvent): TranscriptSummary {
  return withTurn({ ...summary, calls: [], work: { ...summary.work, pending: [] } }, event);
}

/** Some releases also write a turn's duration after an error or Esc, which must not count as a finish. */
function withTurnFinished(summary: TranscriptSummary, at: number): TranscriptSummary {
  const last = summary.turns.at(-1)?.type;
  if (last === 'failed' || last === 'interrupted') return summary;
  return withTurnEnd(summary, { type: 'finished', at, background: null, lastWords: summary.lastWords });
}

/**
 * The events in a summary. `actor` is the subagent whose transcript it is, or null for the main one. A
 * subagent's turns are not the session's, so only its tool calls count.
 */
export function eventsIn(summary: TranscriptSummary, actor: string | null): SessionEvent[] {
  const undecided = summary.calls.filter(({ decided }) => !decided).map(({ ask }) => ask.call);
  // An MCP form does not say which running call opened it, so it stays open until all have a result.
  const open = summary.calls.length > 0 ? [...undecided, UNNAMED_CALL] : [];
  const settled: SessionEvent[] = summary.settledAt
    ? [{ type: 'settled', at: summary.settledAt, actor, open }]
    : [];
  if (actor !== null) return settled;
  const delegated = summary.backgroundSubagents.map(({ id, at }): SessionEvent => ({
    type: 'delegated',
    at,
    agent: id,
  }));
  return [...settled, ...delegated, ...summary.turns];
}
