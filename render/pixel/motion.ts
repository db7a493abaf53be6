// What moves, as loops that the device plays by itself. A loop's first step stands in where nothing can move.
import type { Config } from '../../core/config/settings.ts';
import { companion } from './companion.ts';
import { POSE_COLOURS } from './palette.ts';
import { type Box, box, dimmed, FRONT } from './shapes.ts';
import { type Pose, POSES } from './subject.ts';

type Style = Config['BUSYBAR_STYLE'];

export const TICKS_PER_SECOND = 25;
/** Every loop lasts two seconds, so that redrawing it at a multiple of that shows no jump. */
const LOOP_TICKS = 50;

export interface Loop {
  name: string;
  /** How long each step is shown. */
  ticks: number;
  steps: Box[][];
}

const { width: WIDTH, height: HEIGHT } = FRONT;
const EDGE = [
  ...Array.from({ length: WIDTH - 1 }, (_, x) => [x, 0] as const),
  ...Array.from({ length: HEIGHT - 1 }, (_, y) => [WIDTH - 1, y] as const),
  ...Array.from({ length: WIDTH - 1 }, (_, x) => [WIDTH - 1 - x, HEIGHT - 1] as const),
  ...Array.from({ length: HEIGHT - 1 }, (_, y) => [0, HEIGHT - 1 - y] as const),
];

/** In a few levels, which keeps the file small and a still within the device's 32 colours. */
const level = (share: number): number => 0.25 + Math.round(share * 5) * 0.15;
const wave = (phase: number): number => (1 + Math.cos(2 * Math.PI * phase)) / 2;

/** The brightness at a `place` along the light, at a `time` in the loop. Both go from 0 to 1. */
const LIGHT: Record<Pose, (place: number, time: number) => number> = {
  working: (place, time) => level((((place * 2 - time) % 1) + 1) % 1),
  thinking: (place, time) => level(wave(place * 2 - time)),
  permission: (_, time) => level(wave(time * 2)),
  waiting: (_, time) => level(wave(time * 2)),
  error: (_, time) => ((time * 2) % 1 < 0.6 ? 1 : 0.25),
  done: (_, time) => 0.55 + Math.round(wave(time) * 9) * 0.05,
  asleep: () => 0.4,
};

function ring(pose: Pose, time: number): Box[] {
  return EDGE.map(([x, y], index) =>
    box(x, y, 1, 1, dimmed(POSE_COLOURS[pose], LIGHT[pose](index / EDGE.length, time))),
  );
}

function sideLight(pose: Pose, time: number): Box[] {
  return Array.from({ length: HEIGHT }, (_, y) =>
    box(0, y, 2, 1, dimmed(POSE_COLOURS[pose], LIGHT[pose](y / HEIGHT / 2, time))),
  );
}

const MOTIONS: Record<Style, { count: number; draw: (pose: Pose, time: number) => Box[] }> = {
  minimal: { count: 25, draw: ring },
  avatar: { count: 10, draw: (pose, time) => companion(pose, Math.round(time * 10)) },
  board: { count: 10, draw: sideLight },
};

export function loopName(style: Style, pose: Pose): string {
  return `${style}_${pose}`;
}

export function firstStep(style: Style, pose: Pose): Box[] {
  return MOTIONS[style].draw(pose, 0);
}

export function allLoops(): Loop[] {
  return (Object.keys(MOTIONS) as Style[]).flatMap((style) => {
    const { count, draw } = MOTIONS[style];
    return POSES.map((pose) => ({
      name: loopName(style, pose),
      ticks: LOOP_TICKS / count,
      steps: Array.from({ length: count }, (_, step) => draw(pose, step / count)),
    }));
  });
}

/** The backdrop of a focus session. */
export function themeLoop(): Loop {
  const steps = Array.from({ length: 10 }, (_, step) => [
    ...companion('working', step).map((part) => ({ ...part, x: part.x - 27 })),
    ...[0, WIDTH - 2].flatMap((x) => sideLight('thinking', step / 10).map((part) => ({ ...part, x }))),
  ]);
  return { name: 'theme', ticks: LOOP_TICKS / steps.length, steps };
}
