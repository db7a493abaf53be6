// Folds transcript lines into the little that the board needs from them.
import { type Ask, type SessionEvent, UNNAMED_CALL } from '../../core/model/events.ts';
import { excerpt } from '../../core/base/text.ts';
import { askFor } from './calls.ts';
import { type Block, type Line, type MessageLine, parseLine } from './transcript-lines.ts';
import { apiFailure, isTypedByPerson, returnedTask, turnBegunBy } from './vocabulary.ts';
import { NO_WORK, resultOf, withCalls, withResult, withSign, type Work, workBegunAt } from './turn-work.ts';

const MOST_TRACKED = 32;

export interface Digest {
  customTitle: string | null;
  aiTitle: string | null;
  prompt: string | null;
  model?: string;
  /** The size of the context at the last reply. */
  tokens?: number;
  /** The newest event of each type that begins or ends a turn. */
  turns: SessionEvent[];
  /** Tool calls that have no result yet. */
  calls: { id: string; ask: Ask; decided: boolean }[];
  settledAt: number;
  agentsOut: { id: string; at: number }[];
  work: Work;
}

export const EMPTY_DIGEST: Digest = {
  customTitle: null,
  aiTitle: null,
  prompt: null,
  turns: [],
  calls: [],
  settledAt: 0,
  agentsOut: [],
  work: NO_WORK,
};

/** A subagent's lines are all marked as a side chain; old CLIs wrote them into the main transcript. */
export function digestLines(digest: Digest, lines: readonly string[], isSubagent: boolean): Digest {
  return lines.reduce((sofar, raw) => {
    const line = parseLine(raw);
    const isForeign = line && 'isSidechain' in line && line.isSidechain && !isSubagent;
    return line && !isForeign ? withLine(sofar, line) : sofar;
  }, digest);
}

function withLine(digest: Digest, line: Line): Digest {
  switch (line.type) {
    case 'custom-title':
      return { ...digest, customTitle: excerpt(line.customTitle) };
    case 'ai-title':
      return { ...digest, aiTitle: excerpt(line.aiTitle) };
    case 'summary':
      return { ...digest, aiTitle: excerpt(line.summary) };
    case 'last-prompt':
      // Repeated throughout the file, so it is there when the prompt's own line is too far back.
      return digest.prompt || !isTypedByPerson(line.lastPrompt)
        ? digest
        : { ...digest, prompt: excerpt(line.lastPrompt) };
    case 'queue-operation':
      return withoutAgent(digest, returnedTask(line.content));
    case 'call-started':
      return withCallStarted(digest, line.toolUseId, Date.parse(line.timestamp) || 0);
    case 'system':
      return withTurnFinished(digest, Date.parse(line.timestamp) || 0);
    case 'assistant':
      return withAssistantLine(withUsage(digest, line), line);
    case 'user':
      return withUserLine(line.isCompactSummary ? { ...digest, tokens: undefined } : digest, line);
  }
}

function partsOf(line: MessageLine): { at: number; blocks: Block[]; texts: string[] } {
  const { content } = line.message;
  const at = Date.parse(line.timestamp ?? '') || 0;
  if (typeof content === 'string') return { at, blocks: [], texts: [content] };
  return { at, blocks: content, texts: content.flatMap((block) => block.text ?? []) };
}

function withUsage(digest: Digest, { message: { model, usage } }: MessageLine): Digest {
  // The CLI's own notices pose as replies.
  if (!model || model === '<synthetic>') return digest;
  const tokens = usage && Object.values(usage).reduce((sum, count) => sum + count);
  return { ...digest, model: excerpt(model) ?? undefined, tokens };
}

function withAssistantLine(before: Digest, line: MessageLine): Digest {
  const { at, blocks, texts } = partsOf(line);
  const digest = { ...before, work: withCalls(before.work, blocks, at) };
  if (line.isApiErrorMessage) return withTurnEnd(digest, apiFailure(line.error, texts[0], at));

  const uses = blocks.filter(({ type }) => type === 'tool_use');
  if (uses.length === 0) return digest;
  const fresh = uses
    .map(({ id = '', name = '', input }) => ({
      id,
      ask: askFor(name, input, line.cwd ?? '/'),
      decided: false,
    }))
    .filter(({ id }) => !digest.calls.some((call) => call.id === id));
  const calls = [...digest.calls, ...fresh].slice(-MOST_TRACKED);
  return withTurn({ ...digest, calls }, { type: 'woke', at, returned: null });
}

function withUserLine(digest: Digest, line: MessageLine): Digest {
  const { at, blocks, texts } = partsOf(line);
  if (texts[0]?.startsWith('[Request interrupted by user'))
    return withTurnEnd(digest, { type: 'interrupted', at });

  const results = blocks.flatMap((block) => block.tool_use_id ?? []);
  if (results.length > 0) {
    const result = resultOf(line.toolUseResult);
    const launched = result.isAsync && result.agentId;
    const agentsOut = launched
      ? [...digest.agentsOut, { id: launched, at }].slice(-MOST_TRACKED)
      : digest.agentsOut;
    return {
      ...digest,
      agentsOut,
      settledAt: at,
      work: blocks.reduce((work, block) => withResult(work, block, result, at), digest.work),
      calls: digest.calls.filter(({ id }) => !results.includes(id)),
    };
  }

  const returned = returnedTask(texts.join());
  if (returned) return withTurn(withoutAgent(digest, returned), { type: 'woke', at, returned });
  const isHuman = !line.isMeta && !line.isCompactSummary && (line.origin?.kind ?? 'human') === 'human';
  const typed = isHuman && texts.find(isTypedByPerson);
  if (!typed) return digest;
  return withTurn(
    { ...digest, prompt: excerpt(typed), calls: [], work: workBegunAt(at, digest.work) },
    turnBegunBy(typed, at),
  );
}

/** The line can come before that of the call itself. */
function withCallStarted(digest: Digest, id: string, at: number): Digest {
  const started = {
    id,
    ask: { reason: 'approval', detail: null, call: UNNAMED_CALL },
    decided: true,
  } as const;
  const calls = [...digest.calls.filter((call) => call.id !== id), started].slice(-MOST_TRACKED);
  // Until now it may have waited for an approval.
  return { ...digest, calls, settledAt: at, work: withSign(digest.work, at, 'wait') };
}

function withoutAgent(digest: Digest, agent: string | null): Digest {
  return { ...digest, agentsOut: digest.agentsOut.filter(({ id }) => id !== agent) };
}

function withTurn(digest: Digest, event: SessionEvent): Digest {
  return { ...digest, turns: [...digest.turns.filter(({ type }) => type !== event.type), event] };
}

function withTurnEnd(digest: Digest, event: SessionEvent): Digest {
  return withTurn({ ...digest, calls: [], work: { ...digest.work, pending: [] } }, event);
}

/** Some releases also write a turn's duration after an error or Esc, which must stand. */
function withTurnFinished(digest: Digest, at: number): Digest {
  const last = digest.turns.at(-1)?.type;
  if (last === 'failed' || last === 'interrupted') return digest;
  return withTurnEnd(digest, { type: 'finished', at, background: null });
}

/** `actor` is the subagent whose transcript this is. Its turns are not the session's, only its calls matter. */
export function eventsIn(digest: Digest, actor: string | null): SessionEvent[] {
  const undecided = digest.calls.filter(({ decided }) => !decided).map(({ ask }) => ask.call);
  // A form belongs to some running call, so it stays open until they all have a result.
  const open = digest.calls.length > 0 ? [...undecided, UNNAMED_CALL] : [];
  const settled: SessionEvent[] = digest.settledAt
    ? [{ type: 'settled', at: digest.settledAt, actor, open }]
    : [];
  if (actor !== null) return settled;
  const delegated = digest.agentsOut.map(({ id, at }): SessionEvent => ({
    type: 'delegated',
    at,
    agent: id,
  }));
  return [...settled, ...delegated, ...digest.turns];
}
