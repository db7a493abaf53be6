/** Escapes text that goes between tags, in Pango markup and in XML. It does not escape quotes. */
export function escapeMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
