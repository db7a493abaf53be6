// The front display's animations, as loops that the BUSY Bar plays by itself. Where no animation can be
// played, a loop's first step is drawn instead.
import type { Config } from '../../core/config/settings.ts';
import { companion } from './companion.ts';
import { POSE_COLOURS } from './palette.ts';
import { type Box, box, dimmed, FRONT } from './shapes.ts';
import { type Pose, POSES } from './subject.ts';

type Style = Config['BUSYBAR_STYLE'];

export const TICKS_PER_SECOND = 25;
/** Every loop lasts two seconds, so restarting one after a multiple of two seconds shows no jump. */
const LOOP_TICKS = 50;

export interface Loop {
  name: string;
  /** How many ticks each step is shown for. */
  ticks: number;
  steps: Box[][];
}

const { width: WIDTH, height: HEIGHT } = FRONT;
/** The pixels around the edge of the display, clockwise from the top left. */
const EDGE = [
  ...Array.from({ length: WIDTH - 1 }, (_, x) => [x, 0] as const),
  ...Array.from({ length: HEIGHT - 1 }, (_, y) => [WIDTH - 1, y] as const),
  ...Array.from({ length: WIDTH - 1 }, (_, x) => [WIDTH - 1 - x, HEIGHT - 1] as const),
  ...Array.from({ length: HEIGHT - 1 }, (_, y) => [0, HEIGHT - 1 - y] as const),
];

/**
 * Rounds a brightness to one of six levels. That keeps the animation file small, and a static picture within
 * the device's limit of 32 colours.
 */
const quantise = (share: number): number => 0.25 + Math.round(share * 5) * 0.15;
const wave = (phase: number): number => (1 + Math.cos(2 * Math.PI * phase)) / 2;

/** Each pose's brightness at a `position` along the lit strip and a `time` in the loop, both from 0 to 1. */
const BRIGHTNESS: Record<Pose, (position: number, time: number) => number> = {
  working: (position, time) => quantise((((position * 2 - time) % 1) + 1) % 1),
  thinking: (position, time) => quantise(wave(position * 2 - time)),
  permission: (_, time) => quantise(wave(time * 2)),
  waiting: (_, time) => quantise(wave(time * 2)),
  error: (_, time) => ((time * 2) % 1 < 0.6 ? 1 : 0.25),
  done: (_, time) => 0.55 + Math.round(wave(time) * 9) * 0.05,
  asleep: () => 0.4,
};

function ring(pose: Pose, time: number): Box[] {
  return EDGE.map(([x, y], index) =>
    box(x, y, 1, 1, dimmed(POSE_COLOURS[pose], BRIGHTNESS[pose](index / EDGE.length, time))),
  );
}

function sideLight(pose: Pose, time: number): Box[] {
  return Array.from({ length: HEIGHT }, (_, y) =>
    box(0, y, 2, 1, dimmed(POSE_COLOURS[pose], BRIGHTNESS[pose](y / HEIGHT / 2, time))),
  );
}

const MOTIONS: Record<Style, { stepCount: number; draw: (pose: Pose, time: number) => Box[] }> = {
  minimal: { stepCount: 25, draw: ring },
  avatar: { stepCount: 10, draw: (pose, time) => companion(pose, Math.round(time * 10)) },
  board: { stepCount: 10, draw: sideLight },
};

export function loopName(style: Style, pose: Pose): string {
  return `${style}_${pose}`;
}

export function firstStep(style: Style, pose: Pose): Box[] {
  return MOTIONS[style].draw(pose, 0);
}

export function allLoops(): Loop[] {
  return (Object.keys(MOTIONS) as Style[]).flatMap((style) => {
    const { stepCount, draw } = MOTIONS[style];
    return POSES.map((pose) => ({
      name: loopName(style, pose),
      ticks: LOOP_TICKS / stepCount,
      steps: Array.from({ length: stepCount }, (_, step) => draw(pose, step / stepCount)),
    }));
  });
}

/** The animation of the claudebar theme, which the BUSY Bar shows during one of its own focus sessions. */
export function themeLoop(): Loop {
  const steps = Array.from({ length: 10 }, (_, step) => [
    ...companion('working', step).map((part) => ({ ...part, x: part.x - 27 })),
    ...[0, WIDTH - 2].flatMap((x) => sideLight('thinking', step / 10).map((part) => ({ ...part, x }))),
  ]);
  return { name: 'theme', ticks: LOOP_TICKS / steps.length, steps };
}
