// Cuts a row's place to a width. The page runs this in the browser, which alone knows how much room there is.
import { clipMiddle, widthOf } from '../core/base/text.ts';
import type { PlaceView } from './page/view.ts';

/** The share of the room that the project's name may keep when what follows it needs room too. */
const NAME_SHARE = 0.4;
/** Less than this of a branch says nothing. */
const FEWEST_QUALIFIER_COLUMNS = 10;
/** In less than this, two cut texts say less than one. */
const FEWEST_SHARED_COLUMNS = 12;

const LABEL_GAP = ' · ';
/** Stands where the qualifiers were left out. */
const CUT_GAP = ' … ';

/** The place as texts that alternate with the gaps between them. */
function piecesOf({ name, qualifiers, label }: PlaceView, labelGap = LABEL_GAP): string[] {
  return [name, ...(qualifiers ? [' ', qualifiers] : []), ...(label ? [labelGap, label] : [])];
}

export function placeColumns(place: PlaceView): number {
  return widthOf(piecesOf(place).join(''));
}

/** Two texts, each cut in its middle to share the room. The second is the more telling. */
function shareRoom(first: string, second: string, columns: number): [string, string] {
  const firstCut = clipMiddle(first, Math.max(Math.floor(columns * NAME_SHARE), columns - widthOf(second)));
  return [firstCut, clipMiddle(second, columns - widthOf(firstCut))];
}

/**
 * The pieces of a place within a width: texts at the even indexes, and gaps at the odd ones. The label is what
 * tells sessions in one checkout apart, so the branch, which they share, gives way first.
 */
export function cutPlace(place: PlaceView, columns: number): string[] {
  const { name, qualifiers, label } = place;
  const excess = placeColumns(place) - columns;
  if (excess <= 0) return piecesOf(place);
  if (columns < FEWEST_SHARED_COLUMNS || (!label && !qualifiers))
    return [clipMiddle(piecesOf(place).join(''), columns)];
  if (!label) {
    const [cutName, cutQualifiers] = shareRoom(name, qualifiers, columns - 1);
    return piecesOf({ name: cutName, qualifiers: cutQualifiers, label });
  }
  const qualifierColumns = widthOf(qualifiers) - excess;
  if (qualifierColumns >= FEWEST_QUALIFIER_COLUMNS)
    return piecesOf({ name, qualifiers: clipMiddle(qualifiers, qualifierColumns), label });
  const [cutName, cutLabel] = shareRoom(name, label, columns - CUT_GAP.length);
  return piecesOf({ name: cutName, qualifiers: '', label: cutLabel }, qualifiers ? CUT_GAP : LABEL_GAP);
}
