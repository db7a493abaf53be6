import { type Language, LANGUAGES } from '../language/languages.ts';
import type { Cache } from '../system/cache.ts';
import type { System } from '../system/system.ts';
import type { Config } from './settings.ts';

const ASK_AGAIN_AFTER_MS = 3_600_000;

export async function detectLanguage(
  { BAR_LANGUAGE }: Config,
  system: System,
  cache?: Cache,
): Promise<Language> {
  if (BAR_LANGUAGE !== 'auto') return BAR_LANGUAGE;
  const { LC_ALL, LC_MESSAGES, LANG } = system.env;
  const locale =
    LC_ALL || LC_MESSAGES || LANG || (system.platform === 'darwin' ? await macLanguage(system, cache) : '');
  return LANGUAGES.find((language) => language === locale.slice(0, 2).toLowerCase()) ?? 'en';
}

/** An app that is started at login has no LANG. */
async function macLanguage({ now, run }: System, cache?: Cache): Promise<string> {
  const answers = cache?.table<{ at: number; tag: string }>('language');
  const known = answers?.get('system');
  if (known && Math.abs(now() - known.at) < ASK_AGAIN_AFTER_MS) return known.tag;
  const { stdout } = await run({ argv: ['defaults', 'read', '-g', 'AppleLanguages'], timeoutMs: 1000 });
  const tag = /[a-z]+/i.exec(stdout)?.[0] ?? '';
  answers?.set('system', { at: now(), tag });
  return tag;
}
