// Coloured terminal output as a picture.
import { escapeMarkup } from '../../render/markup.ts';

const WIDTH = 820;
const LINE_HEIGHT = 20;
const PADDING = 16;
const COLOURS: Record<string, string> = {
  2: '#8b8f98',
  31: '#ff6b6b',
  32: '#69db7c',
  33: '#ffd43b',
  34: '#74b1ff',
  35: '#da77f2',
  36: '#66d9e8',
};

function spansOf(line: string): string {
  return line
    .split('\x1b[')
    .map((piece, index) => {
      const [, style = '', text = piece] = (index > 0 && /^([\d;]*)m(.*)$/.exec(piece)) || [];
      const weight = style.startsWith('1;') ? ' font-weight="bold"' : '';
      return (
        text &&
        `<tspan fill="${COLOURS[style.replace('1;', '')] ?? '#e8e8ec'}"${weight}>${escapeMarkup(text)}</tspan>`
      );
    })
    .join('');
}

export function terminalSvg(output: string): string {
  const lines = output.split('\n');
  const height = lines.length * LINE_HEIGHT + 2 * PADDING - 4;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="Menlo, 'DejaVu Sans Mono', monospace" font-size="13">`,
    `<rect width="${WIDTH}" height="${height}" rx="8" fill="#1b1d22"/>`,
    ...lines.map(
      (line, index) =>
        `<text x="${PADDING}" y="${PADDING + 13 + index * LINE_HEIGHT}" xml:space="preserve">${spansOf(line)}</text>`,
    ),
    '</svg>\n',
  ].join('\n');
}
