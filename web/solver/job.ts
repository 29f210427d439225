/**
 * Work that can be long. Each `next()` takes about a millisecond at most and yields the share done, from 0 to 1.
 * Jobs compose with `yield*`; `return()` cancels one and frees what it holds.
 */
export type Job<T> = Generator<number, T, void>;

/** Runs a job to its end. */
export function finish<T>(job: Job<T>): T {
  for (;;) {
    const slice = job.next();
    if (slice.done) return slice.value;
  }
}
