import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { frameOf, pictureOf } from './frame.ts';
import { toMenuImage } from './output.ts';

/** The menu bar's image in the `pixel` style: the BUSY Bar's front display, as a PNG in base64. */
export function menuPicture(board: Board, config: Config): string {
  return toMenuImage(pictureOf(frameOf(board, config.BUSYBAR_STYLE), 'front'));
}
