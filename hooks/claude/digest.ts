// Folds transcript lines into the little that the board needs from them.
import * as z from 'zod/mini';
import { lenient } from '../../core/lenient.ts';
import { once } from '../../core/once.ts';
import { type Ask, type SessionEvent, UNNAMED_CALL } from '../../core/events.ts';
import { parseJson } from '../../core/files.ts';
import { excerpt } from '../../core/text.ts';
import { askFor } from './calls.ts';
import { apiFailure, isTypedByPerson, returnedTask, turnBegunBy } from './vocabulary.ts';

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
}

export const EMPTY_DIGEST: Digest = {
  customTitle: null,
  aiTitle: null,
  prompt: null,
  turns: [],
  calls: [],
  settledAt: 0,
  agentsOut: [],
};

const lineSchema = once(() => {
  const text = lenient(z.string());
  const flag = lenient(z.boolean());
  const count = z.catch(z.number(), 0);
  const input = z.catch(z.record(z.string(), z.unknown()), {});
  const blockSchema = z.object({ type: z.string(), text, id: text, name: text, input, tool_use_id: text });

  const messageLineSchema = z.object({
    type: z.enum(['user', 'assistant']),
    timestamp: text,
    cwd: text,
    isSidechain: flag,
    isMeta: flag,
    isCompactSummary: flag,
    isApiErrorMessage: flag,
    error: text,
    origin: lenient(z.object({ kind: z.string() })),
    toolUseResult: lenient(z.object({ isAsync: flag, agentId: text })),
    message: z.object({
      content: z.union([z.string(), z.array(blockSchema)]),
      model: text,
      usage: lenient(
        z.object({ input_tokens: count, cache_creation_input_tokens: count, cache_read_input_tokens: count }),
      ),
    }),
  });

  return z.discriminatedUnion('type', [
    messageLineSchema,
    z.object({ type: z.literal('custom-title'), customTitle: z.string() }),
    z.object({ type: z.literal('ai-title'), aiTitle: z.string() }),
    z.object({ type: z.literal('summary'), summary: z.string() }),
    z.object({ type: z.literal('last-prompt'), lastPrompt: z.string() }),
    z.object({ type: z.literal('queue-operation'), content: z.string() }),
    z.object({ type: z.literal('system'), subtype: z.literal('turn_duration'), timestamp: z.string() }),
    z.object({ type: z.literal('call-started'), timestamp: z.string(), toolUseId: z.string() }),
  ]);
});

type Line = z.infer<ReturnType<typeof lineSchema>>;
type MessageLine = Extract<Line, { message: unknown }>;
type Block = Exclude<MessageLine['message']['content'], string>[number];

/** Spares the parser the attachments and request logs that make up most of a transcript's bytes. */
const WORTH_PARSING =
  /"type": ?"(user|assistant|system|custom-title|ai-title|summary|last-prompt|queue-operation|call-started)"/;

/** A subagent's lines are all marked as a side chain; old CLIs wrote them into the main transcript. */
export function digestLines(digest: Digest, lines: readonly string[], isSubagent: boolean): Digest {
  return lines.reduce((sofar, raw) => {
    const line = WORTH_PARSING.test(raw) ? parseJson(raw, lineSchema()) : undefined;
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

function withAssistantLine(digest: Digest, line: MessageLine): Digest {
  const { at, blocks, texts } = partsOf(line);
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
    const launched = line.toolUseResult?.isAsync && line.toolUseResult.agentId;
    const agentsOut = launched
      ? [...digest.agentsOut, { id: launched, at }].slice(-MOST_TRACKED)
      : digest.agentsOut;
    return {
      ...digest,
      agentsOut,
      settledAt: at,
      calls: digest.calls.filter(({ id }) => !results.includes(id)),
    };
  }

  const returned = returnedTask(texts.join());
  if (returned) return withTurn(withoutAgent(digest, returned), { type: 'woke', at, returned });
  const isHuman = !line.isMeta && !line.isCompactSummary && (line.origin?.kind ?? 'human') === 'human';
  const typed = isHuman && texts.find(isTypedByPerson);
  return typed ? withTurn({ ...digest, prompt: excerpt(typed), calls: [] }, turnBegunBy(typed, at)) : digest;
}

/** The line can come before that of the call itself. */
function withCallStarted(digest: Digest, id: string, at: number): Digest {
  const started = {
    id,
    ask: { reason: 'approval', detail: null, call: UNNAMED_CALL },
    decided: true,
  } as const;
  const calls = [...digest.calls.filter((call) => call.id !== id), started].slice(-MOST_TRACKED);
  return { ...digest, calls, settledAt: at };
}

function withoutAgent(digest: Digest, agent: string | null): Digest {
  return { ...digest, agentsOut: digest.agentsOut.filter(({ id }) => id !== agent) };
}

function withTurn(digest: Digest, event: SessionEvent): Digest {
  return { ...digest, turns: [...digest.turns.filter(({ type }) => type !== event.type), event] };
}

function withTurnEnd(digest: Digest, event: SessionEvent): Digest {
  return withTurn({ ...digest, calls: [] }, event);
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
