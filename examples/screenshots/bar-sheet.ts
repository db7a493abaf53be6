// Every style in every state on one sheet, from the PNG files that `busybar preview` writes.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { PNG } from 'pngjs';
import { toPng } from '../../render/pixel/output.ts';
import { FRONT } from '../../render/pixel/shapes.ts';
import type { Stage } from '../support/installed-home.ts';

const STYLES = ['minimal', 'avatar', 'board'];
const MARGIN = 3;
const BETWEEN = 0x1c1c20;

export function barSheet({ home, env, system }: Stage, states: readonly string[]): Buffer {
  const across = FRONT.width + MARGIN;
  const down = FRONT.height + MARGIN;
  const size = { width: STYLES.length * across + MARGIN, height: states.length * down + MARGIN };
  const pixels = Array<number>(size.width * size.height).fill(BETWEEN);
  for (const [row, state] of states.entries()) {
    for (const [column, style] of STYLES.entries()) {
      const args = [
        'busybar',
        'preview',
        `${home}/bar.png`,
        '--scale',
        '1',
        '--style',
        style,
        '--state',
        state,
      ];
      execFileSync(system.paths.launcher, args, { env });
      const { data } = PNG.sync.read(fs.readFileSync(`${home}/bar.png`));
      for (let index = 0; index < FRONT.width * FRONT.height; index++) {
        const x = column * across + (index % FRONT.width);
        const y = row * down + Math.floor(index / FRONT.width);
        pixels[(y + MARGIN) * size.width + x + MARGIN] = data.readUIntBE(index * 4, 3);
      }
    }
  }
  return toPng({ ...size, pixels }, 6, true);
}
