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

/** A job as one part of a longer one: its progress is made to run from `from` to `to`. */
export function* portion<T>(job: Job<T>, from: number, to: number): Job<T> {
  try {
    for (;;) {
      const slice = job.next();
      if (slice.done) return slice.value;
      yield from + (to - from) * slice.value;
    }
  } finally {
    job.return(undefined as T);
  }
}
