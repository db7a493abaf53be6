// The whole of what a session wants or last said, as clean lines. The request's submenu, the live board, the page
// and `show` all draw these.
import { requestLines, visibleLines } from '../core/base/lines.ts';
import { joined, oneLine } from '../core/base/text.ts';
import type { Config } from '../core/config/settings.ts';
import type { Translate } from '../core/language/languages.ts';
import type { FileChange, Request } from '../core/model/request.ts';
import type { Session } from '../core/model/session.ts';
import { grantHeading } from './answers.ts';

export interface FullTextLine {
  /** It is safe to print, and may be empty, indented or long. */
  text: string;
  /**
   * `code`, `added`, `removed` and `prose` are lines of the text itself, and all but `prose` need a fixed-width
   * font. A `caption` says what the text is about, and a `warning` that it is cut.
   */
  style: 'caption' | 'code' | 'added' | 'removed' | 'prose' | 'warning';
}

const PROSE_KINDS: Request['kind'][] = ['question', 'plan', 'form'];

/** Such as "+2 −1", or "empties the file, +0 −120". */
export function changeText({ added, removed, effect }: FileChange, say: Translate): string {
  return joined(', ', [
    effect && say(effect),
    removed === null ? added > 0 && `+${added}` : `+${added} −${removed}`,
  ]);
}

/** Whether `fullTextOf` has anything to show, which is much cheaper to find out. */
export function hasFullText({ request, fullMessage, detail, message }: Session, config: Config): boolean {
  return !config.HIDE_DETAILS && Boolean(request ?? fullMessage ?? detail ?? message);
}

export function fullTextOf(session: Session, config: Config, say: Translate): FullTextLine[] {
  if (!hasFullText(session, config)) return [];
  const { request, fullMessage, detail, message, state } = session;
  if (request) {
    const lines = requestLines(request.text, request.kind === 'command');
    return [
      ...captionOf(request, say),
      ...styled(lines, styleIn(request), request.truncated, say),
      ...folderLines(session, say),
      ...grantLines(session, say),
    ];
  }
  if (fullMessage) {
    // A message that has lost its end has lost its question too.
    const question = fullMessage.truncated && session.asksYou && message;
    const lines = styled(visibleLines(fullMessage.text), () => 'prose', fullMessage.truncated, say);
    return question ? [...lines, { text: oneLine(question), style: 'prose' }] : lines;
  }
  // An error has no more than its one line, and neither has a session from an older release.
  return [{ text: oneLine(detail ?? message ?? ''), style: state === 'permission' ? 'code' : 'prose' }];
}

function captionOf(
  { description, leavesSandbox, change, questions }: Request,
  say: Translate,
): FullTextLine[] {
  const allowsSeveral = questions?.length === 1 && questions[0]?.multiple;
  const text = joined(' · ', [
    leavesSandbox && say('leavesSandbox'),
    description,
    change && changeText(change, say),
    allowsSeveral && say('chooseSeveral'),
  ]);
  return text ? [{ text: oneLine(text), style: 'caption' }] : [];
}

function styleIn({ kind }: Request): (line: string) => FullTextLine['style'] {
  if (PROSE_KINDS.includes(kind)) return () => 'prose';
  if (kind !== 'edit' && kind !== 'write') return () => 'code';
  return (line) => (line.startsWith('+') ? 'added' : line.startsWith('-') ? 'removed' : 'code');
}

function styled(
  texts: string[],
  styleOf: (line: string) => FullTextLine['style'],
  isCut: boolean,
  say: Translate,
): FullTextLine[] {
  const lines = texts.map((text) => ({ text, style: styleOf(text) }));
  return isCut ? [...lines, { text: say('textIsCut'), style: 'warning' }] : lines;
}

function valueLines(value: string): FullTextLine[] {
  return value ? requestLines(value, true).map((text) => ({ text, style: 'code' })) : [];
}

function folderLines({ answering, cwd }: Session, say: Translate): FullTextLine[] {
  const folder = answering?.folder;
  return folder && folder !== cwd ? [{ text: say('runsIn'), style: 'caption' }, ...valueLines(folder)] : [];
}

/** Exactly what "always allow" sets. It is part of the text, so that the button is never shown without it. */
function grantLines(session: Session, say: Translate): FullTextLine[] {
  let previousHeading = '';
  return (session.answering?.grants ?? []).flatMap((grant): FullTextLine[] => {
    const heading = oneLine(grantHeading(grant, session, say));
    const caption: FullTextLine[] = heading === previousHeading ? [] : [{ text: heading, style: 'caption' }];
    previousHeading = heading;
    return [...caption, ...valueLines(grant.value)];
  });
}
