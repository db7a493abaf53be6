import { parseDocument } from 'yaml';
import { excerpt } from '../../core/base/text.ts';

export interface Workspace {
  cwd?: string;
  /** The first prompt, until the model or the user gives the session a name. */
  title?: string | null;
}

export function parseWorkspace(text: string): Workspace {
  // In the failsafe schema every value is text, so a session named 2024 keeps its name.
  const document = parseDocument(text, { schema: 'failsafe' });
  const textOf = (key: string): string | undefined => {
    const value = document.get(key);
    return typeof value === 'string' ? value : undefined;
  };
  return { cwd: textOf('cwd'), title: excerpt(textOf('name')) };
}
