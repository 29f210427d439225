/** The time that jobs and drawing may take in a frame, for all the elements on a page together. */
import { clamp } from "../views/plot/interval.ts";

/** With nothing in motion there is no frame rate to keep up, only input to answer. */
const CALM_MS = { jobs: 13, drawing: 20 };
const MOST_JOBS_IN_MOTION_MS = 4;
/** What a frame in motion should take, all told, of its 16.7 ms. */
const AIM_MS = 14;
const PACE_MS = [0.5, 8] as const;

/** Milliseconds left in this frame. */
export const left = { ...CALM_MS };
let moving = false;
let wasMoving = false;
/** The allowance in motion. It follows how long frames really take, since most of that is the browser's own painting. */
let pace: number = PACE_MS[1];

/** Says that this frame is part of an animation or a drag, and so most likely the next is too. */
export function noteMotion(): void {
  moving = true;
  left.jobs = Math.min(left.jobs, pace, MOST_JOBS_IN_MOTION_MS);
  left.drawing = Math.min(left.drawing, pace);
}

/** `start` is when the frame was due. */
export function renewBudget(start: number): void {
  // A slice cannot be cut short, so in motion what one took beyond the budget comes out of the next frame's.
  const debt = clamp(-left.jobs, [0, MOST_JOBS_IN_MOTION_MS]);
  Object.assign(left, CALM_MS);
  wasMoving = moving;
  if (!moving) return;
  noteMotion();
  left.jobs -= debt;
  moving = false;
  // This runs once the frame has been painted.
  setTimeout(() => {
    pace = clamp(pace + (AIM_MS - (performance.now() - start)) / 4, PACE_MS);
  });
}

/** In motion, a job that finds the budget spent must wait. Otherwise it still gets its first slice. */
export const mayStartJob = (): boolean => left.jobs > 0 || !(moving || wasMoving);

export function spend<T>(kind: keyof typeof left, act: () => T): T {
  const start = performance.now();
  try {
    return act();
  } finally {
    left[kind] -= performance.now() - start;
  }
}
