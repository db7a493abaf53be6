import { ENGLISH, type Translation, type Word } from './en.ts';
import { PORTUGUESE } from './pt.ts';
import { CHINESE } from './zh.ts';

/** The board's languages, by the two-letter code that begins a locale's name. */
const TRANSLATIONS = {
  en: ENGLISH,
  pt: PORTUGUESE,
  zh: CHINESE,
} satisfies Record<string, Translation>;

export type Language = keyof typeof TRANSLATIONS;
export const LANGUAGES = Object.keys(TRANSLATIONS) as Language[];

export type Translate = (word: Word, ...values: (string | number)[]) => string;

export function translator(language: Language): Translate {
  const translation: Translation = TRANSLATIONS[language];
  return (word, ...values) => {
    const text = translation[word] ?? ENGLISH[word];
    return values.length > 0
      ? text.replace(/\{(\d)\}/g, (_, index: string) => String(values[Number(index)]))
      : text;
  };
}
