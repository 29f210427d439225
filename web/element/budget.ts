/** The time that jobs and drawing may take from one paint to the next, for all the elements on a page together. */
import { clamp } from "../views/plot/interval.ts";

/** With nothing in motion there is no frame rate to keep up, only input to answer. */
const CALM_MS = { jobs: 13, drawing: 12 };
const MOST_JOBS_IN_MOTION_MS = 4;
/** What a frame in motion should take, all told, of its 16.7 ms. */
const AIM_MS = 14;
const PACE_MS = [0.5, 8] as const;

/** Milliseconds left. */
export const left = { ...CALM_MS };
/** The allowance in motion. It follows how long frames really take, since most of that is the browser's own painting. */
let pace: number = PACE_MS[1];
let moving = false;
let wasMoving = false;
/** When the frame was due whose paint has yet to renew the budget. */
let unsettled: number | null = null;

/** Says that this frame is part of an animation or a drag, and so most likely the next is too. */
export function noteMotion(): void {
  moving = true;
  left.jobs = Math.min(left.jobs, pace, MOST_JOBS_IN_MOTION_MS);
  left.drawing = Math.min(left.drawing, pace);
}

export function beginFrame(due: number): void {
  // On a busy page, the next frame can come before the timer.
  renew();
  unsettled = due;
  // It fires once this frame has been painted.
  setTimeout(renew);
}

function renew(): void {
  if (unsettled === null) return;
  const took = performance.now() - unsettled;
  // A slice cannot be cut short, so in motion what one took beyond the budget comes out of the next.
  const debt = clamp(-left.jobs, [0, MOST_JOBS_IN_MOTION_MS]);
  unsettled = null;
  Object.assign(left, CALM_MS);
  wasMoving = moving;
  if (!moving) return;
  pace = clamp(pace + (AIM_MS - took) / 4, PACE_MS);
  noteMotion();
  left.jobs -= debt;
  moving = false;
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
