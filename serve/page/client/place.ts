// A row's name: cut in the middle when it has no room, and never so that two rows read the same.
import { tagOf } from '../../../render/names.ts';
import { cutPlace, placeColumns } from '../../../render/cut-place.ts';
import type { PlaceView } from '../../../render/page/view.ts';
import { element } from './dom.ts';
import { type FittedText, fitTexts } from './text-fitting.ts';

export interface PlacePart {
  key: string;
  root: HTMLElement;
  view: PlaceView;
}

/** Each text is isolated, so that a right-to-left one does not change places with its neighbours. */
export function placeNodes(view: PlaceView, columns = Infinity): (Node | string)[] {
  return cutPlace(view, columns).map((piece, index) => (index % 2 === 0 ? element('bdi', '', piece) : piece));
}

function fittedPlace({ root, view }: PlacePart, tag?: string): FittedText {
  const ending = tag ? [' ', element('span', 'tag', tag)] : [];
  return {
    root,
    columns: placeColumns(view),
    show(columns) {
      const text = cutPlace(view, columns).join('') + (tag ? ` ${tag}` : '');
      if (root.textContent !== text) root.replaceChildren(...placeNodes(view, columns), ...ending);
    },
  };
}

function tagAmong(place: PlacePart, places: PlacePart[]): string {
  const isTaken = places.some((other) => other !== place && tagOf(other) === tagOf(place));
  return isTaken ? tagOf(place, Infinity) : tagOf(place);
}

export function fitPlaces(places: PlacePart[]): void {
  fitTexts(places.map((place) => fittedPlace(place)));
  const texts = places.map(({ root }) => root.textContent);
  const alike = places.filter((_, index) =>
    texts.some((text, other) => other !== index && text === texts[index]),
  );
  fitTexts(alike.map((place) => fittedPlace(place, tagAmong(place, alike))));
}
