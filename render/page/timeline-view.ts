// The answer of `GET /history`: one day as the page draws it. This file has no imports, since the browser's code is
// type-checked against it.

/** A stretch of the timeline. `left` and `width` are percentages of it. */
export interface BarView {
  /** One of the five states, or `gap`. */
  state: string;
  left: number;
  width: number;
  label: string;
}

export interface LaneView {
  key: string;
  place: string;
  title: string;
  totals: string;
  bars: BarView[];
  lines: { time: string; text: string; note: string }[];
}

export interface TimelineView {
  day: string;
  totals: string;
  /** Why there are no lanes, if there are none. */
  remark: string;
  ticks: { left: number; label: string }[];
  lanes: LaneView[];
  gaps: BarView[];
  legend: Pick<BarView, 'state' | 'label'>[];
  /** The labels of the buttons for the neighbouring days. Null if there is no such day. */
  earlier: string | null;
  later: string | null;
}
