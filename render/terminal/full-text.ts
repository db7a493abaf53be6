// A session's row with the whole of its request or last message, for `claudebar show` and the live board.
import { splitToFit } from '../../core/base/lines.ts';
import type { Config } from '../../core/config/settings.ts';
import { isAnswerable } from '../../core/model/answer.ts';
import type { Board } from '../../core/model/board.ts';
import type { Session } from '../../core/model/session.ts';
import { type FullTextLine, fullTextOf } from '../full-text.ts';
import { type BoardRow, rowsOf, translatorFor } from '../rows.ts';
import { wrappedText } from '../wrapped-text.ts';
import { DIM, type Screen, type Span, styledLine } from './styled-line.ts';

const STYLES: Partial<Record<FullTextLine['style'], string>> = {
  caption: '1',
  added: '32',
  removed: '31',
  warning: '33',
};

/** The text alone, wrapped to the screen. If there is none, one line says why. */
export function fullTextLines(session: Session, board: Board, config: Config, screen: Screen): string[] {
  const say = translatorFor(board);
  const lines = wrappedText(fullTextOf(session, config, say), screen.columns);
  if (lines.length === 0)
    return wrappedLines([say(config.HIDE_DETAILS ? 'detailsHidden' : 'nothingToShow'), DIM], screen);
  return lines.map(({ text, style }) => styledLine([[text, STYLES[style]]], screen));
}

function wrappedLines([text, style]: Span, screen: Screen): string[] {
  return splitToFit(text, screen.columns).map((part) => styledLine([[part, style]], screen));
}

function headLines({ symbol, place, status, model, title, recap }: BoardRow, screen: Screen): string[] {
  const notes = [title, recap].flatMap((note): Span[] => (note ? [[`   ${note}`]] : []));
  const head: Span = [`${symbol} ${place} — ${status}${model ? ` · ${model}` : ''}`, '1'];
  return [head, ...notes].flatMap((span) => wrappedLines(span, screen));
}

/** These lines are not wrapped, so that their command can be copied. */
function answerLines({ request, answering, key }: Session, board: Board): string[] {
  if (!answering) return [];
  const say = translatorFor(board);
  if (!request || !isAnswerable(answering)) return ['', `${say('answerInTerminal')}: claudebar focus ${key}`];
  const usages = {
    allow: 'allow',
    always: 'always',
    deny: answering.takesReason ? 'deny [reason]' : 'deny',
    choose: 'choose <answer>...',
  };
  const commands = answering.verbs.map((verb) => `  claudebar answer ${request.id} ${usages[verb]}`);
  return ['', say('answerByCommand'), ...commands];
}

/** The session may be a hidden one, which the board does not list. */
export function renderSession(session: Session, board: Board, config: Config, screen: Screen): string {
  const sessions = [...new Set([session, ...board.sessions])];
  const head = rowsOf({ ...board, sessions }, config)
    .slice(0, 1)
    .flatMap((row) => headLines(row, screen));
  return [
    ...head,
    '',
    ...fullTextLines(session, board, config, screen),
    ...answerLines(session, board),
    '',
  ].join('\n');
}
