// What a browser is shown in place of the board when its link has no key, or one that no longer works.
import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { html } from 'hono/html';
import { type Language, LANGUAGES, translator } from '../../core/language/languages.ts';

const POLICY = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'`;

/** A browser asks for HTML by name. A program that accepts anything keeps getting JSON. */
export function isOpeningPage(context: Context): boolean {
  const { method, path } = context.req;
  const supports = ['application/json', 'text/html'];
  const type = accepts(context, { header: 'Accept', supports, default: 'application/json' });
  return method === 'GET' && path === '/' && type === 'text/html';
}

/** The caller may not read the board, so the page is in the browser's language and not in the board's. */
function languageOf({ req }: Context): Language {
  const wanted = (req.header('Accept-Language') ?? '').split(',').map((tag) => tag.trim().slice(0, 2));
  return wanted.flatMap((code) => LANGUAGES.filter((language) => language === code))[0] ?? 'en';
}

export function outdatedLinkPage(context: Context): Response | Promise<Response> {
  const language = languageOf(context);
  const page = html`<!doctype html>
    <html lang="${language}">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta name="color-scheme" content="light dark" />
      <title>claudebar</title>
      <link rel="icon" href="data:," />
      <body style="max-width: 28em; margin: 20vh auto; padding: 0 24px; font: 17px/1.4 system-ui, sans-serif">
        <h1 style="font-size: 1.2em">claudebar</h1>
        <p>${translator(language)('refused')}</p>
      </body>
    </html>`;
  return context.html(page, 401, { 'Content-Security-Policy': POLICY });
}
