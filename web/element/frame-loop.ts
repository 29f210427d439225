/** The one frame loop that every element on a page shares, and the time that their jobs may take in a frame. */
import type { Job } from "../solver/job.ts";

/** Of a frame of 16 ms. While something moves, most of it is needed for drawing. */
const BUDGET_MS = { moving: 4, calm: 13 };

/** Returns whether it needs another frame. */
export type FrameClient = (now: number) => boolean;

const awake = new Set<FrameClient>();
let requested = false;
let left = BUDGET_MS.calm;
let moving = false;

function requestFrame(): void {
  if (!requested) requestAnimationFrame(frame);
  requested = true;
}

function frame(now: number): void {
  requested = false;
  left = moving ? BUDGET_MS.moving : BUDGET_MS.calm;
  moving = false;
  const clients = [...awake];
  awake.clear();
  // Whoever went first goes last next time, so that all get their turn at the budget.
  for (const client of [...clients.slice(1), ...clients.slice(0, 1)]) {
    try {
      if (client(now)) wake(client);
    } catch (error) {
      reportError(error);
    }
  }
}

/** Asks for one frame. With nobody awake the loop stops, and uses no CPU. */
export function wake(client: FrameClient): void {
  awake.add(client);
  requestFrame();
}

/** Says that this frame is part of an animation or a drag, and so most likely the next is too. */
export function noteMotion(): void {
  moving = true;
  left = Math.min(left, BUDGET_MS.moving);
}

export const hasTime = (): boolean => left > 0;

export function sleep(client: FrameClient): void {
  awake.delete(client);
}

/** Works on a job for a share of what is left of this frame's budget, and in any case for one slice. */
export function work<T>(job: Job<T>, share: number): IteratorResult<number, T> {
  const start = performance.now();
  const deadline = start + share * left;
  // It is a frame that renews the budget.
  requestFrame();
  try {
    for (;;) {
      const slice = job.next();
      if (slice.done || performance.now() >= deadline) return slice;
    }
  } finally {
    left -= performance.now() - start;
  }
}
