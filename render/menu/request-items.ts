// The submenu with the whole of a session's request.
import type { Config } from '../../core/config/settings.ts';
import type { Translate } from '../../core/language/languages.ts';
import type { Session } from '../../core/model/session.ts';
import { fullTextOf } from '../full-text.ts';
import { wrappedText } from '../wrapped-text.ts';
import type { MenuItem } from './item.ts';

const COLUMNS = 100;
/** A menu host builds every item at each refresh, and 16 KB can be thousands of short lines. */
const MOST_LINES = 300;

export function requestItems(session: Session, config: Config, say: Translate): MenuItem[] {
  const lines = session.request ? wrappedText(fullTextOf(session, config, say), COLUMNS) : [];
  const items = lines.slice(0, MOST_LINES).map(({ text }): MenuItem => ({ text, style: 'code' }));
  if (lines.length <= MOST_LINES) return items;
  return [...items, { text: `… ${say('moreLines', lines.length - MOST_LINES, session.key)}`, style: 'code' }];
}
