// A session's whole request or last message for the page, and the id by which the page knows that it is current.
import { hashedKey } from '../../core/base/hashed-key.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Translate } from '../../core/language/languages.ts';
import type { Session } from '../../core/model/session.ts';
import { fullTextOf, hasFullText } from '../full-text.ts';
import type { FullTextView } from './view.ts';

export function fullTextIdOf(session: Session, config: Config): string | null {
  if (!hasFullText(session, config)) return null;
  const { request, fullMessage, detail, message } = session;
  const text = (request ?? fullMessage)?.text ?? detail ?? message;
  return hashedKey('text', `${request?.id ?? ''} ${text ?? ''}`);
}

export function fullTextView(session: Session, config: Config, say: Translate): FullTextView | undefined {
  const id = fullTextIdOf(session, config);
  return id ? { id, lines: fullTextOf(session, config, say) } : undefined;
}
