// Reads wire.jsonl, the log of a session's main agent, for its turns, questions, last words and background agents.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import type { Ask, SessionEvent } from '../../core/model/events.ts';
import { lastWordsOf } from '../../core/model/last-words.ts';
import { parseJson } from '../../core/system/files.ts';
import type { LineReducer } from '../../core/system/tail.ts';
import { askedInLog, LOG_TAIL_BYTES, withEvent } from '../shared/log-events.ts';
import { askQuestions } from '../shared/requests/questions.ts';
import { failureOf } from '../shared/session-info.ts';

export interface Wire {
  events: SessionEvent[];
  model?: string;
  effort?: string;
  /** The text of the running turn's latest reply. */
  reply: string;
  /** The user asked for the latest compaction. An automatic one happens inside a turn, which goes on. */
  isCompacting?: boolean;
  /** When the latest turn began, unless that was in lines that were skipped. */
  turnBeganAt?: number;
}

const lineSchema = lazy(() => {
  const text = lenient(z.string());
  return z.object({
    type: z.string(),
    time: z.number(),
    id: text,
    kind: text,
    reason: text,
    source: text,
    model: text,
    thinkingEffort: text,
    error: lenient(z.object({ code: text, message: text })),
    request: lenient(z.object({ questions: z.unknown() })),
    info: lenient(z.object({ kind: text, agentId: text })),
    event: lenient(z.object({ part: lenient(z.object({ type: z.string(), text })) })),
  });
});

type WireLine = z.infer<ReturnType<typeof lineSchema>>;

/** Most of the file is prompts and tools' output. */
const WORTH_PARSING =
  /"type": ?"(?:turn\.prompt|turn\.ended|interaction\.\w+|full_compaction\.\w+|task\.started|task\.terminated|llm\.request|content\.part)"/;

export function parseWireLine(raw: string): WireLine | undefined {
  return WORTH_PARSING.test(raw) ? parseJson(raw, lineSchema()) : undefined;
}

export function questionIn({ type, kind, id = '', request }: WireLine): Ask | undefined {
  return type === 'interaction.request' && kind === 'question'
    ? askQuestions(id, request?.questions)
    : undefined;
}

function eventFor(line: WireLine, { reply, isCompacting }: Wire): SessionEvent | undefined {
  const { type, time: at, id = '', reason, error, info } = line;
  const question = questionIn(line);
  if (question) return askedInLog(question, at, null);
  const agent = info?.kind === 'agent' ? info.agentId : undefined;
  switch (type) {
    case 'turn.prompt':
      return { type: 'woke', at, returned: null };
    case 'full_compaction.begin':
      return line.source === 'manual' ? { type: 'woke', at, returned: null } : undefined;
    case 'full_compaction.complete':
      return isCompacting ? { type: 'finished', at, background: null } : undefined;
    case 'full_compaction.cancel':
      return isCompacting ? { type: 'interrupted', at } : undefined;
    case 'interaction.resolved':
      return { type: 'answered', at, actor: null, call: id };
    case 'task.started':
      return agent ? { type: 'delegated', at, agent } : undefined;
    case 'task.terminated':
      return agent ? { type: 'returned', at, agent } : undefined;
    case 'turn.ended':
      if (reason === 'completed')
        return { type: 'finished', at, background: null, lastWords: lastWordsOf(reply) };
      return reason === 'failed' ? failureOf(error?.code, error?.message, at) : { type: 'interrupted', at };
    default:
      return undefined;
  }
}

function factsIn(
  { type, time, kind, source, model, thinkingEffort, event }: WireLine,
  wire: Wire,
): Partial<Wire> {
  if (type === 'turn.prompt') return { turnBeganAt: time, isCompacting: false };
  if (type === 'full_compaction.begin') return { isCompacting: source === 'manual' };
  if (type === 'turn.ended') return { reply: '' };
  if (event?.part?.type === 'text') return { reply: wire.reply + (event.part.text ?? '') };
  if (type !== 'llm.request' || kind !== 'loop') return {};
  const effort = /^(?:on|off)$/.test(thinkingEffort ?? '') ? null : excerpt(thinkingEffort);
  return { reply: '', model: excerpt(model) ?? wire.model, effort: effort ?? undefined };
}

function withLine(wire: Wire, line: WireLine): Wire {
  const event = eventFor(line, wire);
  return { ...wire, ...factsIn(line, wire), events: event ? withEvent(wire.events, event) : wire.events };
}

export const WIRE: LineReducer<Wire> = {
  name: 'kimi wire',
  tailBytes: LOG_TAIL_BYTES,
  empty: { events: [], reply: '' },
  fold: (wire, lines) => lines.flatMap((raw) => parseWireLine(raw) ?? []).reduce(withLine, wire),
  afterGap: ({ model, effort }) => ({ events: [], reply: '', model, effort }),
};
