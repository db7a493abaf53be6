// A frame is everything that the BUSY Bar's two displays show for one board.
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { backList } from './back.ts';
import { FRONT_STYLES } from './front.ts';
import { type MeasureText, pixelWidth } from './lettering.ts';
import { firstStep, loopName } from './motion.ts';
import { BACK, type Bitmap, type Box, FRONT, rasterise, type Shape } from './shapes.ts';
import { poseOf, subjectOf } from './subject.ts';

export interface Frame {
  /** The key of the session that the front display shows. */
  subject: string | undefined;
  /** The front display's static layer. */
  still: Shape[];
  /** The name of the animation that plays under the static layer. */
  loop: string;
  /** The animation's first step, which is drawn where the animation cannot be played. */
  firstStepBoxes: Box[];
  back: Shape[];
}

/** `chosen` is the key of a session that the user has asked to see. */
export function frameOf(
  board: Board,
  style: Config['BUSYBAR_STYLE'],
  chosen?: string,
  measure: MeasureText = pixelWidth,
): Frame {
  const picked = board.sessions.find(({ key }) => key === chosen);
  const subject = picked ?? subjectOf(board);
  const view = { board, subject, pose: poseOf(subject, board.now), isChosen: picked !== undefined, measure };
  return {
    subject: subject?.key,
    still: FRONT_STYLES[style](view),
    loop: loopName(style, view.pose),
    firstStepBoxes: firstStep(style, view.pose),
    back: backList(view),
  };
}

export function pictureOf({ still, firstStepBoxes, back }: Frame, display: 'front' | 'back'): Bitmap {
  return display === 'front' ? rasterise([...firstStepBoxes, ...still], FRONT) : rasterise(back, BACK);
}
