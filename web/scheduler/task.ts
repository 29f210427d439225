import type { Job } from "../solver/job.ts";
import type { Scheduler } from "./scheduler.ts";

/** A new job's share of the time left. Most jobs finish within it, and the rest is for the others that the same change starts. */
const FIRST_SHARE = 0.6;
/** Progress is reported in steps of 2%, since each report has a panel rendered again. */
const PROGRESS_STEPS = 50;
/** A shorter wait passes for an instant answer, and a stand-in would only flash. */
const SLOW_MS = 200;

/** A key lists all that something depends on. Its parts are compared by identity. */
export const sameKey = (a: readonly unknown[], b: readonly unknown[] | null | undefined): boolean =>
  a.length === b?.length && a.every((part, index) => Object.is(part, b[index]));

export interface TaskOptions {
  /** Hears of progress that is made after `start` has returned. */
  readonly onChange?: () => void;
  /** See `Budget.work`. */
  readonly urgent?: boolean;
  /** Pending tasks share a frame in proportion to their weights. */
  readonly weight?: number;
}

/** One element's tasks. Its owner calls `proceed` once a frame while it is `busy`, or stops doing so to pause them all. */
export class TaskQueue {
  readonly scheduler: Scheduler;
  readonly pending = new Set<Task<unknown>>();
  /** Tells the owner that there is work for the next frame. */
  readonly wake: () => void;

  constructor(scheduler: Scheduler, wake: () => void) {
    this.scheduler = scheduler;
    this.wake = wake;
  }

  get busy(): boolean {
    return this.pending.size > 0;
  }

  proceed(): void {
    const tasks = [...this.pending];
    let weightLeft = tasks.reduce((sum, { weight }) => sum + weight, 0);
    for (const task of tasks) {
      const worked = task.proceed(task.weight / weightLeft);
      weightLeft -= task.weight;
      // To the back of the queue, so that whoever misses out now is first in the next frame.
      if (worked && this.pending.delete(task)) this.pending.add(task);
    }
  }
}

/** Runs one job at a time, sliced over frames, and keeps the last result. */
export class Task<T> {
  /** From the last job that gave one, which need not be the job last asked for. A job gives none by returning null. */
  value: T | null = null;
  error: unknown = null;
  /** From 0 to 1 while a job is under way, and otherwise null. */
  progress: number | null = null;
  /** The job under way has lasted long enough for a reader to notice. */
  slow = false;
  readonly weight: number;
  readonly #queue: TaskQueue;
  readonly #options: TaskOptions;
  #key: readonly unknown[] | null = null;
  #job: Job<T | null> | null = null;
  #startedAt = 0;

  constructor(queue: TaskQueue, options: TaskOptions = {}) {
    this.#queue = queue;
    this.#options = options;
    this.weight = options.weight ?? 1;
  }

  /**
   * Starts the job, unless the last one had the same key. A short job has finished on return.
   * With `finishFirst`, a job under way is left to finish, so that constant change cannot starve them all.
   */
  start(key: readonly unknown[], job: () => Job<T | null>, { finishFirst = false } = {}): void {
    if (sameKey(key, this.#key) || (finishFirst && this.#job)) return;
    this.#stop();
    this.#key = key;
    this.error = null;
    this.#job = job();
    this.#startedAt = this.#queue.scheduler.clock.now();
    this.progress = 0;
    this.#queue.pending.add(this);
    this.#work(FIRST_SHARE, true);
    if (this.#job) this.#queue.wake();
  }

  /** Stops the job, and forgets its key and its result. */
  clear(): void {
    this.#stop();
    this.#key = this.value = this.error = null;
  }

  /** For the queue. Returns whether the job had a turn. */
  proceed(share: number): boolean {
    const status = (): unknown[] => [this.progress && Math.floor(PROGRESS_STEPS * this.progress), this.slow];
    const before = status();
    const worked = this.#work(share, false);
    this.slow = this.#job !== null && this.#queue.scheduler.clock.now() - this.#startedAt >= SLOW_MS;
    if (!sameKey(status(), before)) this.#options.onChange?.();
    return worked;
  }

  #work(share: number, first: boolean): boolean {
    if (!this.#job) return false;
    try {
      const slice = this.#queue.scheduler.work(this.#job, { share, first, urgent: !!this.#options.urgent });
      if (!slice?.done) {
        this.progress = slice?.value ?? this.progress;
        return slice !== null;
      }
      this.value = slice.value ?? this.value;
    } catch (error) {
      this.value = null;
      this.error = error;
    }
    this.#stop();
    return true;
  }

  #stop(): void {
    this.#job?.return(null);
    this.#job = this.progress = null;
    this.slow = false;
    this.#queue.pending.delete(this);
  }
}
