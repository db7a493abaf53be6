// The lines below a row. Each starts with a fixed sign, so that a session's text never starts a line.
import { clip, clipMiddle, joined, oneLine } from '../core/base/text.ts';
import type { Translate } from '../core/language/languages.ts';
import type { Question } from '../core/model/request.ts';
import type { Session } from '../core/model/session.ts';
import type { State } from '../core/model/states.ts';
import { changeText } from './full-text.ts';

const DETAIL_SIGNS: Partial<Record<State, string>> = { permission: '$', waiting: '?', error: '!' };
/** Begins the line of an MCP call, which has its main argument first and so loses its end in a cut. */
export const CALL_SIGN = '→';

/** Cuts one of a row's notes to a width. A command, a question or an error keeps its end. */
export function clipNote(note: string, columns: number): string {
  const isDetail = Object.values(DETAIL_SIGNS).includes(note.charAt(0));
  return isDetail ? clipMiddle(note, columns) : clip(note, columns);
}

/** A title or prompt that the row's own name holds is not repeated. */
export function titleNote({ title, prompt }: Session, label: string | null): string | null {
  if (title && title !== label) return oneLine(`↳ ${title}`);
  return prompt && prompt !== label ? oneLine(`❯ ${prompt}`) : null;
}

/** What the session wants, what broke or what it last said. */
export function detailNotes(session: Session, say: Translate): string[] {
  const { state, detail, request, message, asksYou } = session;
  if (request?.questions?.length) return request.questions.map(questionNote);
  const change = request?.change && changeText(request.change, say);
  const sign = request?.kind === 'mcp' ? CALL_SIGN : (DETAIL_SIGNS[state] ?? '·');
  const purpose = joined(' · ', [request?.leavesSandbox && say('leavesSandbox'), request?.description]);
  const notes = [
    // A finished script's one message is both its detail and its last words.
    detail && !message && `${sign} ${joined(' · ', [detail, change])}`,
    purpose && `# ${purpose}`,
    message && `${asksYou ? '?' : '»'} ${message}`,
  ];
  return notes.flatMap((note) => (note ? [oneLine(note)] : []));
}

function questionNote({ question, options }: Question): string {
  const labels = options.map(({ label }) => label).join(' / ');
  return oneLine(`? ${question}${labels && ` [${labels}]`}`);
}
