// The static layer of the BUSY Bar's front display, in each style. It avoids the pixels that are animated.
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { type BusyBarHints, COLOUR } from '../../core/model/busybar-hints.ts';
import type { Session } from '../../core/model/session.ts';
import { modelName } from '../rows.ts';
import { type MeasureText, transliterate } from './lettering.ts';
import { nameOf } from './naming.ts';
import { AMBER, effortColour, GREY, POSE_COLOURS, POSE_WORDS, TRACK, usageColour, WHITE } from './palette.ts';
import { box, type Colour, label, type Shape, sprite } from './shapes.ts';
import { type Pose, poseOf } from './subject.ts';

export interface View {
  board: Board;
  subject: Session | undefined;
  pose: Pose;
  /** The user picked the subject with the device's wheel, so its name must be shown. */
  isChosen: boolean;
  measure: MeasureText;
}

/** The space for a piece of text on one line. */
interface Slot {
  x: number;
  y: number;
  width: number;
}

const GAP = 3;
const FAST_MODE_ICON = '..# .#. ### .#. #..';
const TAG_COLOUR = 0x66d9e8;
/** The smallest distance in pixels from the start of one session's light to the start of the next. */
const NARROWEST_PITCH = 3;

const parseColour = (hex: string): Colour => parseInt(hex.slice(1), 16);

/** Draws the tag of the subject's computer at the start of the slot. Also returns the rest of the slot. */
function drawTag({ subject, measure }: View, { x, y, width }: Slot, height = 5): [Shape[], Slot] {
  const tag = subject?.glance.tag;
  if (!tag) return [[], { x, y, width }];
  const letters = transliterate(tag).slice(0, 2);
  const shape = COLOUR.test(tag)
    ? box(x, y, 2, height, parseColour(tag))
    : label(letters, x, y + height - 5, measure(letters, 'small'), TAG_COLOUR);
  return [[shape], { x: x + shape.width + 2, y, width: width - shape.width - 2 }];
}

function nameLine(view: View, slot: Slot): Shape[] {
  const [tag, { x, y, width }] = drawTag(view, slot);
  return [...tag, label(nameOf(view.subject, view.board), x, y, width, view.subject ? WHITE : GREY)];
}

function modelLine(view: View, session: Session, slot: Slot): Shape[] {
  const { model, project, agent, effort, fast, glance } = session;
  const { measure } = view;
  const [tag, { x, y, width }] = drawTag(view, slot);
  const room = width - (fast ? 5 : 0);
  const name = transliterate(model && model !== project ? modelName(model) : (model ?? agent));
  const level = effort && transliterate(effort === 'medium' ? 'med' : effort);
  const text = level && measure(`${name} ${level}`, 'small') <= room ? `${name} ${level}` : name;
  const colour = glance.tint ? parseColour(glance.tint) : effortColour(effort);
  return [
    ...tag,
    ...(fast ? sprite(FAST_MODE_ICON, x, y, AMBER) : []),
    label(text, x + width - room, y, room, colour),
  ];
}

/** The labels for some quotas, from left to right: each one's name, then how much is left and `unit`. */
function quotaLabels(
  quotas: BusyBarHints['quotas'],
  unit: string,
  slot: Slot,
  measure: MeasureText,
): Shape[] {
  const labels: Shape[] = [];
  let x = slot.x;
  const add = (text: string, colour: Colour, gapAfter: number): void => {
    const width = measure(text, 'small');
    labels.push(label(text, x, slot.y, width, colour));
    x += width + gapAfter;
  };
  for (const { name, left } of quotas) {
    add(transliterate(name), GREY, 2);
    add(`${Math.round(left)}${unit}`, usageColour(100 - left), GAP);
  }
  return labels;
}

/** Up to two of the session's quotas, or the one with less left if only one fits. Empty if none fits. */
function quotaLine({ measure }: View, { glance }: Session, slot: Slot): Shape[] {
  const both = glance.quotas.slice(0, 2);
  const lowest = both.toSorted((a, b) => a.left - b.left).slice(0, 1);
  const layouts = [both, lowest].flatMap((quotas) =>
    ['%', ''].map((unit) => quotaLabels(quotas, unit, slot, measure)),
  );
  return layouts.find((labels) => labels.every(({ x, width }) => x + width <= slot.x + slot.width)) ?? [];
}

function stateWord({ pose, measure }: View, right: number, y: number): Shape {
  const width = measure(POSE_WORDS[pose], 'small');
  return label(POSE_WORDS[pose], right - width, y, width, POSE_COLOURS[pose], { align: 'right' });
}

function mustShowName({ pose, isChosen }: View): boolean {
  return isChosen || pose === 'permission' || pose === 'waiting' || pose === 'error';
}

function minimal(view: View): Shape[] {
  const { subject } = view;
  const word = stateWord(view, 70, 9);
  if (!subject) return [...nameLine(view, { x: 2, y: 2, width: 68 }), word];
  const percent = subject.contextPercent;
  const contextMeter =
    percent === null
      ? []
      : [
          box(56, 3, 14, 3, TRACK),
          box(56, 3, Math.max(1, Math.round(percent * 0.14)), 3, usageColour(percent)),
        ];
  const below = { x: 2, y: 9, width: word.x - 2 - GAP };
  const quotas = quotaLine(view, subject, below);
  if (mustShowName(view)) return [...nameLine(view, { x: 2, y: 2, width: 68 }), ...quotas, word];
  const lower =
    quotas.length > 0 ? quotas : [label(nameOf(subject, view.board), below.x, below.y, below.width, GREY)];
  return [
    ...modelLine(view, subject, { x: 2, y: 2, width: percent === null ? 68 : 52 }),
    ...contextMeter,
    ...lower,
    word,
  ];
}

function avatar(view: View): Shape[] {
  const { subject, pose } = view;
  const top = { x: 0, y: 1, width: 49 };
  const percent = subject?.contextPercent ?? null;
  const level = Math.max(1, Math.round((percent ?? 0) * 0.14));
  const contextMeter =
    percent === null ? [] : [box(51, 1, 1, 14, TRACK), box(51, 15 - level, 1, level, usageColour(percent))];
  // For a ready session the robot already shows the state, so the quotas replace the state's word.
  const quotas = subject?.state === 'ready' ? quotaLine(view, subject, { ...top, y: 9 }) : [];
  return [
    ...(subject && !mustShowName(view) ? modelLine(view, subject, top) : nameLine(view, top)),
    ...(quotas.length > 0
      ? quotas
      : [label(POSE_WORDS[pose], 0, 8, top.width, POSE_COLOURS[pose], { font: 'tall' })]),
    ...contextMeter,
  ];
}

/** A row of small lights, one for each session, with "+N" for the sessions that do not fit. */
function lights({ board: { sessions, now }, subject, measure }: View, width: number): Shape[] {
  const fitsAll = sessions.length * NARROWEST_PITCH <= width;
  const more = (shown: number): string => `+${sessions.length - shown}`;
  const room = fitsAll ? width : width - measure(more(0), 'small') - 1;
  const pitch = Math.max(NARROWEST_PITCH, Math.min(6, Math.floor(room / sessions.length)));
  const count = Math.floor(room / pitch);
  // The subject is named on the display, so it always gets a light.
  const shown = sessions.slice(0, count);
  if (subject && !shown.includes(subject)) shown[count - 1] = subject;
  const shapes = shown.flatMap((session, index): Shape[] => {
    const pose = poseOf(session, now);
    const x = 4 + index * pitch;
    // A light's height shows the state too, for users who cannot tell the colours apart.
    const height =
      session.snoozed || pose === 'asleep' ? 1 : session.state === 'working' ? 2 : pose === 'done' ? 3 : 4;
    const colour = session.snoozed ? GREY : POSE_COLOURS[pose === 'thinking' ? 'working' : pose];
    return [
      box(x, 14 - height, pitch - 1, height, colour),
      ...(session === subject ? [box(x, 15, pitch - 1, 1, WHITE)] : []),
    ];
  });
  const rest =
    shown.length < sessions.length
      ? [label(more(count), 4 + count * pitch, 10, width - count * pitch, GREY)]
      : [];
  return [...shapes, ...rest];
}

function board(view: View): Shape[] {
  const { subject, measure } = view;
  const word = stateWord(view, 72, 10);
  const [tag, { x, y, width }] = drawTag(view, { x: 4, y: 1, width: 68 }, 7);
  const name = nameOf(subject, view.board);
  // A name that is too long for the tall font may fit whole in the small one.
  const isSmall = measure(name, 'tall') > width && measure(name, 'small') <= width;
  return [
    ...tag,
    label(name, x, isSmall ? y + 2 : y, width, subject ? WHITE : GREY, { font: isSmall ? 'small' : 'tall' }),
    ...lights(view, word.x - 4 - 2),
    word,
  ];
}

export const FRONT_STYLES: Record<Config['BUSYBAR_STYLE'], (view: View) => Shape[]> = {
  minimal,
  avatar,
  board,
};
