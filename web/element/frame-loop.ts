/** The one frame loop that every element on a page shares, and the time that their jobs may take in a frame. */
import type { Job } from "../solver/job.ts";

/** With drawing, this leaves a frame of 16 ms some slack. */
const FRAME_BUDGET_MS = 7;

/** Returns whether it needs another frame. */
export type FrameClient = (now: number) => boolean;

const awake = new Set<FrameClient>();
let requested = false;
let spent = 0;

function requestFrame(): void {
  if (!requested) requestAnimationFrame(frame);
  requested = true;
}

function frame(now: number): void {
  requested = false;
  spent = 0;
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

export function sleep(client: FrameClient): void {
  awake.delete(client);
}

/** Works on a job for a share of what is left of this frame's budget, and in any case for `atLeastMs`. */
export function work<T>(job: Job<T>, share: number, atLeastMs = 0): IteratorResult<number, T> {
  const start = performance.now();
  const deadline = start + Math.max(atLeastMs, share * (FRAME_BUDGET_MS - spent));
  // It is a frame that renews the budget.
  requestFrame();
  try {
    for (;;) {
      const slice = job.next();
      if (slice.done || performance.now() >= deadline) return slice;
    }
  } finally {
    spent += performance.now() - start;
  }
}
