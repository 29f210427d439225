import type { Job } from "../solver/job.ts";
import type { Clock } from "./clock.ts";

/** With nothing in motion there is no frame rate to keep up. Together these still answer input within two frames. */
const AT_REST_MS = { jobs: 13, drawing: 12 };
/** A quarter of a frame, so that drawing keeps most of it. */
const MAX_JOBS_IN_MOTION_MS = 4;
/** What a frame in motion should take in all. The rest of its 16.7 ms is a margin for input and garbage collection. */
const TARGET_FRAME_MS = 14;
/** The allowance in motion: never nothing, so that work goes on, and at most half a frame. */
const ALLOWANCE_MS = { min: 0.5, max: 8 };
/** The share of a frame's miss that is corrected at once. One slow frame should not swing the allowance. */
const CORRECTION = 1 / 4;

const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

export interface Turn {
  /** Of the time that is left for jobs, from 0 to 1. */
  readonly share: number;
  readonly urgent: boolean;
  /** The job has only just been asked for. */
  readonly first: boolean;
}

/** The time that jobs and drawing may take from one paint to the next. */
export class Budget {
  readonly #clock: Clock;
  /** In milliseconds. */
  #left = { ...AT_REST_MS };
  /** It follows how long frames really take, since most of that is the browser's own painting. */
  #allowance = ALLOWANCE_MS.max;
  #moving = false;
  #wasMoving = false;
  /** When the frame in progress was due. Null once it has been painted. */
  #frameDue: number | null = null;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get canDraw(): boolean {
    return this.#left.drawing > 0;
  }

  /** This frame is part of an animation or a drag, and so most likely the next is too. */
  noteMotion(): void {
    this.#moving = true;
    this.#left.jobs = Math.min(this.#left.jobs, this.#allowance, MAX_JOBS_IN_MOTION_MS);
    this.#left.drawing = Math.min(this.#left.drawing, this.#allowance);
  }

  beginFrame(due: number): void {
    // On a busy page, the next frame can come before the last one's timer.
    this.#renew();
    this.#frameDue = due;
    // A timer that is set in a frame fires once that frame has been painted.
    this.#clock.setTimer(() => this.#renew(), 0);
  }

  /** Lifts the limit on drawing until the next frame. */
  allowAllDrawing(): void {
    this.#left.drawing = Infinity;
  }

  draw(paint: () => void): void {
    this.#charge("drawing", paint);
  }

  /**
   * Works on a job for at least one slice, or returns null if it must wait for the next frame.
   * An urgent job never waits, and what it overspends is not charged, or the others would never have a turn.
   * At rest a new job does not wait either, so that on small data all the panels change together.
   */
  work<T>(job: Job<T>, { share, urgent, first }: Turn): IteratorResult<number, T> | null {
    const before = this.#left.jobs;
    const atRest = !this.#moving && !this.#wasMoving;
    if (before <= 0 && !urgent && !(first && atRest)) return null;
    const deadline = this.#clock.now() + share * before;
    const slice = this.#charge("jobs", () => {
      for (;;) {
        const next = job.next();
        if (next.done || this.#clock.now() >= deadline) return next;
      }
    });
    if (urgent) this.#left.jobs = Math.max(this.#left.jobs, Math.min(0, before));
    return slice;
  }

  #charge<T>(kind: "jobs" | "drawing", act: () => T): T {
    const start = this.#clock.now();
    try {
      return act();
    } finally {
      this.#left[kind] -= this.#clock.now() - start;
    }
  }

  #renew(): void {
    if (this.#frameDue === null) return;
    const miss = TARGET_FRAME_MS - (this.#clock.now() - this.#frameDue);
    // A slice cannot be cut short, so in motion its overrun comes out of the next frame.
    const overrun = clamp(-this.#left.jobs, 0, MAX_JOBS_IN_MOTION_MS);
    this.#frameDue = null;
    this.#left = { ...AT_REST_MS };
    this.#wasMoving = this.#moving;
    if (!this.#moving) return;
    this.#allowance = clamp(this.#allowance + CORRECTION * miss, ALLOWANCE_MS.min, ALLOWANCE_MS.max);
    this.noteMotion();
    this.#left.jobs -= overrun;
    this.#moving = false;
  }
}
