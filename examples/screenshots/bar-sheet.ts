// One picture of the BUSY Bar in every style and each given state, from the PNGs of `busybar preview`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { PNG } from 'pngjs';
import { toPng } from '../../render/pixel/output.ts';
import { FRONT } from '../../render/pixel/shapes.ts';
import type { InstalledHome } from '../support/installed-home.ts';

const STYLES = ['minimal', 'avatar', 'board'];
const MARGIN = 3;
const BACKGROUND = 0x1c1c20;

export function drawBusyBarSheet({ home, env, system }: InstalledHome, states: readonly string[]): Buffer {
  const cellWidth = FRONT.width + MARGIN;
  const cellHeight = FRONT.height + MARGIN;
  const size = { width: STYLES.length * cellWidth + MARGIN, height: states.length * cellHeight + MARGIN };
  const pixels = Array<number>(size.width * size.height).fill(BACKGROUND);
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
        const x = column * cellWidth + (index % FRONT.width);
        const y = row * cellHeight + Math.floor(index / FRONT.width);
        pixels[(y + MARGIN) * size.width + x + MARGIN] = data.readUIntBE(index * 4, 3);
      }
    }
  }
  return toPng({ ...size, pixels }, 6, true);
}
