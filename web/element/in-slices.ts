import type { Job } from "../solver/job.ts";
import { wake, work } from "./frame-loop.ts";

/** Runs a job over as many frames as it takes. */
export function inSlices<T>(
  job: Job<T>,
  signal?: AbortSignal,
  report: (progress: number) => void = () => {},
): Promise<T> {
  return new Promise((resolve, reject) => {
    const proceed = (): boolean => {
      try {
        signal?.throwIfAborted();
        const slice = work(job, 1);
        if (slice.done) resolve(slice.value);
        else report(slice.value);
        return !slice.done;
      } catch (error) {
        job.return(null as T);
        reject(error);
        return false;
      }
    };
    if (proceed()) wake(proceed);
  });
}
