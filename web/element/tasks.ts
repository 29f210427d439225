import type { Job } from "../solver/job.ts";
import { sameKey, type Task } from "../views/lab.ts";
import { left, mayStartJob } from "./budget.ts";
import { work } from "./frame-loop.ts";

/** One element's jobs. It calls `proceed` once a frame for as long as any is pending. */
export class Tasks {
  readonly #pending = new Set<Slot<unknown>>();
  readonly #wake: () => void;

  constructor(wake: () => void) {
    this.#wake = wake;
  }

  get busy(): boolean {
    return this.#pending.size > 0;
  }

  /** `changed` hears of progress made in later frames. An urgent task gets a slice even when there is no time left. */
  make<T>(changed: () => void = () => {}, { urgent = false } = {}): Task<T> {
    return new Slot<T>(this.#pending, this.#wake, changed, urgent);
  }

  proceed(): void {
    const slots = [...this.#pending];
    for (const [index, slot] of slots.entries()) {
      if (left.jobs <= 0 && !slot.urgent) continue;
      // To the back of the queue, so that whoever misses out now is first in the next frame.
      if (this.#pending.delete(slot)) this.#pending.add(slot);
      slot.proceed(1 / (slots.length - index));
    }
  }

  /** Stops every job whose key names something that is about to be freed. */
  abandon(handle: unknown): void {
    for (const slot of this.#pending) if (slot.key?.includes(handle)) slot.stop();
  }
}

class Slot<T> implements Task<T> {
  value: T | null = null;
  error: unknown = null;
  progress: number | null = null;
  key: readonly unknown[] | null = null;
  #job: Job<T> | null = null;
  readonly #pending: Set<Slot<unknown>>;
  readonly #wake: () => void;
  readonly #changed: () => void;
  readonly urgent: boolean;

  constructor(pending: Set<Slot<unknown>>, wake: () => void, changed: () => void, urgent: boolean) {
    this.#pending = pending;
    this.#wake = wake;
    this.#changed = changed;
    this.urgent = urgent;
  }

  want(key: readonly unknown[], job: () => Job<T>, patient = false): void {
    if (sameKey(key, this.key) || (patient && this.#job)) return;
    this.stop();
    this.key = key;
    this.error = null;
    this.#job = job();
    this.#pending.add(this);
    this.progress = 0;
    // At once, so that on small data all panels change together.
    if (this.urgent || mayStartJob()) this.#work(this.#job, 0.6);
    if (this.#job) this.#wake();
  }

  proceed(share: number): void {
    if (!this.#job) return;
    const before = Math.floor(50 * (this.progress ?? 0));
    this.#work(this.#job, share);
    if (this.progress === null || Math.floor(50 * this.progress) !== before) this.#changed();
  }

  stop(): void {
    this.#job?.return(null as T);
    this.#settle();
    this.key = null;
  }

  clear(): void {
    this.stop();
    this.value = this.error = null;
  }

  #work(job: Job<T>, share: number): void {
    const debt = Math.min(0, left.jobs);
    try {
      const slice = work(job, share);
      // Were its overspending carried over, the others would never have a turn.
      if (this.urgent) left.jobs = Math.max(left.jobs, debt);
      if (!slice.done) {
        this.progress = slice.value;
        return;
      }
      this.value = slice.value;
    } catch (error) {
      this.value = null;
      this.error = error;
    }
    this.#settle();
  }

  #settle(): void {
    this.#job = this.progress = null;
    this.#pending.delete(this);
  }
}
