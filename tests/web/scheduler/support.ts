import { Scheduler } from "../../../web/scheduler/scheduler.ts";
import { TaskQueue } from "../../../web/scheduler/task.ts";

const FRAME_MS = 1000 / 60;

/** Time passes only when a test, or a job or drawing of its own, says so. */
export class FakeClock {
  time = 0;
  frames = [];
  #timers = new Set();

  now() {
    return this.time;
  }

  requestFrame(callback) {
    this.frames.push(callback);
  }

  setTimer(callback, ms) {
    const timer = { callback, at: this.time + ms };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  /** Lets microtasks run, and then the timers that are due after `ms` more. */
  async wait(ms = 0) {
    await new Promise(setImmediate);
    this.time += ms;
    for (const timer of [...this.#timers])
      if (timer.at <= this.time && this.#timers.delete(timer)) timer.callback();
  }

  /** One frame, which the browser takes `paintMs` to paint. */
  async frame(paintMs = 0) {
    const due = (Math.floor(this.time / FRAME_MS + 1e-9) + 1) * FRAME_MS;
    this.time = due;
    for (const callback of this.frames.splice(0)) callback(due);
    await this.wait(paintMs);
  }
}

/** A scheduler and a queue that works in every frame, as an element's does. */
export function setUp() {
  const [clock, errors] = [new FakeClock(), []];
  const scheduler = new Scheduler(clock, (error) => errors.push(error));
  const state = { moving: false };
  const onFrame = () => {
    if (state.moving) scheduler.noteMotion();
    queue.proceed();
    return queue.busy;
  };
  const queue = new TaskQueue(scheduler, () => scheduler.wake(onFrame));

  /** Makes a job of this many slices, and counts what becomes of it. */
  const work = (length, { ms = 1, value = "done" } = {}) => {
    const tally = { slices: 0, starts: 0, closed: false };
    tally.job = function* () {
      tally.starts++;
      try {
        for (let slice = 1; ; slice++) {
          clock.time += ms;
          tally.slices++;
          if (slice === length) return value;
          yield slice / length;
        }
      } finally {
        tally.closed = true;
      }
    };
    return tally;
  };

  /** How many slices each job gets in the next frame. */
  const slicesInFrame = async (jobs, paintMs) => {
    const before = jobs.map(({ slices }) => slices);
    await clock.frame(paintMs);
    return jobs.map(({ slices }, index) => slices - before[index]);
  };
  return { clock, errors, scheduler, queue, state, work, slicesInFrame };
}
