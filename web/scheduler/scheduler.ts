import type { Job } from "../solver/job.ts";
import { Budget, type Turn } from "./budget.ts";
import type { Clock } from "./clock.ts";

/** Returns whether it needs another frame. */
export type FrameCallback = (now: number) => boolean;

/** "immediate" is for the one chart that the reader is most likely watching. It is drawn whatever the budget. */
export type DrawPriority = "immediate" | "chart" | "text";

/** In how many frames each kind of drawing is due. Text costs a layout, and digits that change faster cannot be read anyway. */
const DUE_IN_FRAMES: Record<DrawPriority, number> = { immediate: -Infinity, chart: 0, text: 16 };
/** One drawing a frame that is this late is done despite the budget, so that no chart lags by over a fifth of a second, nor text by half of one. */
const MAX_FRAMES_LATE = 8;
/** After this long without a frame the page is taken to be hidden. It has no frames to drop, so everything is drawn. */
const HIDDEN_AFTER_MS = 250;

/** Shares each frame's time between jobs and drawing. With nothing to do it asks for no frames. */
export class Scheduler {
  readonly clock: Clock;
  readonly #budget: Budget;
  readonly #report: (error: unknown) => void;
  readonly #awake = new Set<FrameCallback>();
  /** Each drawing that is waiting, with the frame in which it is due. */
  readonly #drawings = new Map<() => void, number>();
  #frameCount = 0;
  #frameRequested = false;
  #drawQueued = false;
  #drewLate = false;
  #cancelHiddenTimer = (): void => {};

  /** `report` hears of errors in callbacks, which must not stop the other callbacks. */
  constructor(clock: Clock, report: (error: unknown) => void) {
    this.clock = clock;
    this.#budget = new Budget(clock);
    this.#report = report;
  }

  /** Calls `callback` in the next frame, and in every later one for as long as it returns true. */
  wake(callback: FrameCallback): void {
    this.#awake.add(callback);
    this.#requestFrame();
  }

  sleep(callback: FrameCallback): void {
    this.#awake.delete(callback);
  }

  /** Tightens the budget, to keep up the frame rate of an animation or a drag. */
  noteMotion(): void {
    this.#budget.noteMotion();
  }

  /** See `Budget.work`. */
  work<T>(job: Job<T>, turn: Turn): IteratorResult<number, T> | null {
    // Only a frame renews the budget, so whatever spends some must ask for one.
    this.#requestFrame();
    return this.#budget.work(job, turn);
  }

  /** Runs a job that the reader is waiting for, over as many frames as it takes. */
  run<T>(job: Job<T>, signal?: AbortSignal, onProgress: (progress: number) => void = () => {}): Promise<T> {
    return new Promise((resolve, reject) => {
      const proceed = (): boolean => {
        try {
          signal?.throwIfAborted();
          const slice = this.work(job, { share: 1, urgent: true, first: false });
          if (slice?.done) resolve(slice.value);
          else if (slice) onProgress(slice.value);
          return !slice?.done;
        } catch (error) {
          job.return(null as T);
          reject(error);
          return false;
        }
      };
      if (proceed()) this.wake(proceed);
    });
  }

  /** Calls `paint` once, however often it is asked for meanwhile: in this frame if there is time, or else in a later one. */
  draw(paint: () => void, priority: DrawPriority): void {
    const due = this.#frameCount + DUE_IN_FRAMES[priority];
    this.#drawings.set(paint, Math.min(this.#drawings.get(paint) ?? Infinity, due));
    this.#drawSoon();
  }

  #requestFrame(): void {
    if (!this.#frameRequested) this.clock.requestFrame((due) => this.#frame(due));
    this.#frameRequested = true;
  }

  #frame(due: number): void {
    this.#frameRequested = this.#drewLate = false;
    this.#frameCount++;
    this.#budget.beginFrame(due);
    const callbacks = [...this.#awake];
    this.#awake.clear();
    // Whoever went first goes last, so that all get their turn at the budget.
    for (const callback of [...callbacks.slice(1), ...callbacks.slice(0, 1)])
      this.#guarded(() => callback(due) && this.wake(callback));
    // A microtask later, by when the views that this frame has changed will have asked to be drawn.
    if (this.#drawings.size > 0) queueMicrotask(() => this.#drawSoon());
  }

  /** Not at once, so that all the views that one change affects are put in order together. */
  #drawSoon(): void {
    if (!this.#drawQueued) queueMicrotask(() => this.#drawDue());
    this.#drawQueued = true;
  }

  #drawDue(): void {
    this.#drawQueued = false;
    this.#cancelHiddenTimer();
    this.#requestFrame();
    // Two immediate drawings differ by NaN.
    for (const [paint, due] of [...this.#drawings].sort((a, b) => a[1] - b[1] || 0)) {
      if (!this.#budget.canDraw && due > -Infinity) {
        if (this.#drewLate || this.#frameCount < due + MAX_FRAMES_LATE) break;
        this.#drewLate = true;
      }
      this.#drawings.delete(paint);
      this.#guarded(() => this.#budget.draw(paint));
    }
    if (this.#drawings.size === 0) return;
    this.#cancelHiddenTimer = this.clock.setTimer(() => {
      this.#budget.allowAllDrawing();
      this.#drawDue();
    }, HIDDEN_AFTER_MS);
  }

  #guarded(act: () => unknown): void {
    try {
      act();
    } catch (error) {
      this.#report(error);
    }
  }
}
