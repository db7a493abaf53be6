// Shares out a snapshot's room among its rows' whole requests and last messages. They never cost a row its place:
// a text that does not fit is cut, and says so.
import type { SharedRow } from '../core/model/row.ts';
import { type WholeText, withinBytes } from '../core/model/whole-text.ts';

/** The whole snapshot is sent again at each change and heartbeat, so the texts get only a part of it. */
const MOST_TEXT_BYTES = 128 * 1024;
/** A receiver limits the number of values in a snapshot, and a request's list of questions can hold hundreds. */
export const MOST_QUESTION_LISTS = 16;

/** The row at its smallest. */
export function withoutWholeTexts<Row extends SharedRow>(row: Row): Row {
  const { request } = row;
  return { ...row, fullMessage: null, request: request && { ...withinBytes(request, 0), questions: null } };
}

function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** `spareBytes` is the room that is left if all rows are at their smallest. Requests get it first. */
export function withWholeTexts<Row extends SharedRow>(rows: Row[], spareBytes: number): Row[] {
  let room = Math.min(spareBytes, MOST_TEXT_BYTES);
  let questionLists = 0;

  function reserve(value: unknown): boolean {
    const bytes = jsonBytes(value);
    if (bytes > room) return false;
    room -= bytes;
    return true;
  }

  function fitted<Text extends WholeText>(whole: Text): Text | undefined {
    // JSON takes up to six bytes for one byte of text.
    const shorter = (): Text => withinBytes(whole, Math.floor(room / 8));
    return reserve(whole) ? whole : [shorter()].find((text) => text.text !== '' && reserve(text));
  }

  function withRequest(row: Row): Row {
    const smallest = withoutWholeTexts(row);
    if (!row.request) return smallest;
    const hasRoomForQuestions = row.request.questions && ++questionLists <= MOST_QUESTION_LISTS;
    const request = fitted(hasRoomForQuestions ? row.request : { ...row.request, questions: null });
    return request ? { ...smallest, request } : smallest;
  }

  return rows.map(withRequest).map((row, index) => {
    const message = rows[index]?.fullMessage;
    return { ...row, fullMessage: (message && fitted(message)) ?? null };
  });
}
