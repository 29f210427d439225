import { Scheduler } from "../scheduler/scheduler.ts";

/** All the elements on a page share one scheduler, since they share its frames. */
export const scheduler = new Scheduler(
  {
    now: () => performance.now(),
    requestFrame: (callback) => requestAnimationFrame(callback),
    setTimer(callback, ms): () => void {
      const timer = setTimeout(callback, ms);
      return () => clearTimeout(timer);
    },
  },
  (error) => reportError(error),
);
