/** The one frame loop that every element on a page shares. */
import type { Job } from "../solver/job.ts";
import { beginFrame, left, spend } from "./budget.ts";

/** Returns whether it needs another frame. */
export type FrameClient = (now: number) => boolean;

const awake = new Set<FrameClient>();
let requested = false;

/** It is a frame that renews the budget, so whatever spends some must ask for one. */
export function requestFrame(): void {
  if (!requested) requestAnimationFrame(frame);
  requested = true;
}

function frame(now: number): void {
  requested = false;
  beginFrame(now);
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

/** Works on a job for a share of what is left of this frame's budget, and in any case for one slice. */
export function work<T>(job: Job<T>, share: number): IteratorResult<number, T> {
  const deadline = performance.now() + share * left.jobs;
  requestFrame();
  return spend("jobs", () => {
    for (;;) {
      const slice = job.next();
      if (slice.done || performance.now() >= deadline) return slice;
    }
  });
}
