import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { frameOf, pictureOf } from './frame.ts';
import { toMenuImage } from './output.ts';

/** The front display, as a PNG in base64. */
export function menuPicture(board: Board, config: Config): string {
  return toMenuImage(pictureOf(frameOf(board, config.BUSYBAR_STYLE), 'front'));
}
