import { describe, expect, it, onTestFinished } from 'vitest';
import { ENGLISH } from '../../../core/language/en.ts';
import { LANGUAGES, translator } from '../../../core/language/languages.ts';
import { PORTUGUESE } from '../../../core/language/pt.ts';

const placeholdersIn = (text) => text.match(/\{[^}]*\}/g) ?? [];

it('falls back on English for a word that a language lacks, and for that word only', () => {
  const { context } = PORTUGUESE;
  onTestFinished(() => void Object.assign(PORTUGUESE, { context }));
  const say = translator('pt');
  expect(say('context', 42)).toBe('contexto 42%');

  delete PORTUGUESE.context;

  expect([say('context', 42), say('settings')]).toEqual(['context 42%', 'Configurações']);
});

it('fills in each value by its number, as plain text', () => {
  expect(translator('en')('agentIn', '{1}', '$&')).toBe('{1} in $&');
});

describe.each(LANGUAGES)('the language %s', (language) => {
  const say = translator(language);

  it('uses no placeholder that English lacks', () => {
    const unfilled = Object.entries(ENGLISH).flatMap(([word, english]) =>
      placeholdersIn(say(word))
        .filter((placeholder) => !placeholdersIn(english).includes(placeholder))
        .map((placeholder) => `${placeholder} in ${word}`),
    );

    expect(unfilled).toEqual([]);
  });

  it('has no empty word, which would not fall back', () => {
    expect(Object.keys(ENGLISH).filter((word) => say(word) === '')).toEqual([]);
  });
});
