import { fromPaced, type Timeline, toPaced } from "../views/timeline.ts";

/** Long enough to follow, and short enough to watch to the end. */
const RUN_SECONDS = 10;
/** A run of a few steps is not stretched to the full time. */
const SLOWEST_SECONDS_PER_TICK = 0.6;
/** After a stall or a spell off screen, playback picks up where it was. */
const LONGEST_FRAME_MS = 100;

/** The playhead. It may be sent beyond the steps worked out so far, and then follows them as they come. */
export class Playback {
  playing = false;
  /** In ticks, with a fraction while playing. Infinity keeps to the end, wherever an edit moves that. */
  #position = 0;
  #lastFrame: number | null = null;
  /** Reaching the end will count as a finish, since the reader has played or moved the playhead. */
  #finishPending = false;

  tick(timeline: Timeline | null): number {
    return Math.floor(
      Math.min(this.#position, timeline?.end ?? (this.#position === Infinity ? 0 : Infinity)),
    );
  }

  get position(): number {
    return this.#position;
  }

  /** The reader has stopped it part-way, to look at something. */
  get pausedMidway(): boolean {
    return !this.playing && this.#position > 0 && this.#position < Infinity;
  }

  play(): void {
    if (this.#position === Infinity) this.#position = 0;
    this.playing = this.#finishPending = true;
    this.#lastFrame = null;
  }

  pause(): void {
    this.playing = false;
  }

  seek(tick: number): void {
    this.#position = Math.max(0, tick);
    this.playing = false;
    this.#finishPending = tick > 0;
  }

  /** Moves on to the time of this frame. Returns whether that brought it to the end. */
  advance(now: number, timeline: Timeline, speed: number): boolean {
    const { end, complete } = timeline;
    if (this.playing && end > 0) {
      const elapsed = Math.min(Math.max(0, now - (this.#lastFrame ?? now)), LONGEST_FRAME_MS) / 1000;
      const seconds = Math.min(RUN_SECONDS, end * SLOWEST_SECONDS_PER_TICK) / speed;
      this.#position = Math.min(end, fromPaced(toPaced(this.#position) + (toPaced(end) * elapsed) / seconds));
    }
    this.#lastFrame = now;
    // A run of no steps is always at its end, but it finishes only once it has been played.
    if (!complete || this.#position < end || (end === 0 && !this.#finishPending)) return false;

    const arrived = this.#finishPending;
    this.#position = Infinity;
    this.playing = this.#finishPending = false;
    return arrived;
  }
}
