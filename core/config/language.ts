import { type Language, LANGUAGES } from '../language/languages.ts';
import type { Cache } from '../system/cache.ts';
import type { System } from '../system/system.ts';
import type { Config } from './settings.ts';

const CACHE_FOR_MS = 3_600_000;

export async function detectLanguage(
  { BAR_LANGUAGE }: Config,
  system: System,
  cache?: Cache,
): Promise<Language> {
  if (BAR_LANGUAGE !== 'auto') return BAR_LANGUAGE;
  const { LC_ALL, LC_MESSAGES, LANG } = system.env;
  const locale =
    LC_ALL ||
    LC_MESSAGES ||
    LANG ||
    (system.platform === 'darwin' ? await readMacLanguage(system, cache) : '');
  return LANGUAGES.find((language) => language === locale.slice(0, 2).toLowerCase()) ?? 'en';
}

/** Reads the language from macOS's preferences, because an app that is started at login has no LANG. */
async function readMacLanguage({ now, run }: System, cache?: Cache): Promise<string> {
  const answers = cache?.table<{ at: number; tag: string }>('language');
  const cached = answers?.get('system');
  if (cached && Math.abs(now() - cached.at) < CACHE_FOR_MS) return cached.tag;
  const { stdout } = await run({ argv: ['defaults', 'read', '-g', 'AppleLanguages'], timeoutMs: 1000 });
  const tag = /[a-z]+/i.exec(stdout)?.[0] ?? '';
  answers?.set('system', { at: now(), tag });
  return tag;
}
