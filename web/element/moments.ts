import { chosenIndex, type Scene } from "../scene/scene.ts";
import type { Job } from "../solver/job.ts";
import type { Descent, State } from "../solver/types.ts";
import type { Moment, Result, Task } from "../views/lab.ts";
import type { Tasks } from "./tasks.ts";

interface Sought extends Moment {
  readonly descents: readonly Descent[];
}

function* seek(descents: Descent[], steps: number[], explained: number | null): Job<Sought> {
  const states: State[] = [];
  for (const [run, descent] of descents.entries()) states.push(yield* descent.seek(steps[run]));
  const worked = explained === null ? null : yield* descents[explained].explain(steps[explained]);
  return { descents, states, worked };
}

/** Finds each run's state at the playhead. Where that takes more than a frame, the last one found stays on show. */
export class Moments {
  readonly #seeking: Task<Sought>;

  constructor(tasks: Tasks) {
    this.#seeking = tasks.make(undefined, { urgent: true });
  }

  at(result: Result, steps: number[], scene: Scene, moving: boolean, inGesture: boolean): Moment | null {
    const descents = result.runs.map(({ descent }) => descent);
    const { panels, arrows } = scene.view;
    const explained =
      arrows || panels.includes("step") ? Math.min(chosenIndex(scene), descents.length - 1) : null;
    this.#seeking.want([...descents, ...steps, explained], () => seek(descents, steps, explained), moving);

    const found = this.#seeking.value;
    if (found?.descents.length !== descents.length) return null;
    return inGesture || found.descents.every((descent, run) => descent === descents[run]) ? found : null;
  }

  clear(): void {
    this.#seeking.clear();
  }
}
