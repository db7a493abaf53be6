// The submenu with the whole of a session's request, and its answers.
import type { Config } from '../../core/config/settings.ts';
import type { Translate } from '../../core/language/languages.ts';
import type { Session } from '../../core/model/session.ts';
import { fullTextOf } from '../full-text.ts';
import { wrappedText } from '../wrapped-text.ts';
import { answerItems } from './answer-items.ts';
import { type MenuEntry, separated } from './item.ts';

const COLUMNS = 100;
/** A menu host builds every item at each refresh, and 16 KB can be thousands of short lines. */
const MOST_LINES = 300;

export function requestItems(session: Session, config: Config, say: Translate): MenuEntry[] {
  const lines = session.request ? wrappedText(fullTextOf(session, config, say), COLUMNS) : [];
  if (lines.length === 0) return [];
  const isWhole = lines.length <= MOST_LINES;
  const texts = lines.slice(0, MOST_LINES).map(({ text }) => text);
  if (!isWhole) texts.push(`… ${say('moreLines', lines.length - MOST_LINES, session.key)}`);
  return separated([texts.map((text) => ({ text, style: 'code' })), answerItems(session, isWhole, say)]);
}
