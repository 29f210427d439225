import { chosenIndex, type Scene } from "../scene/scene.ts";
import { sameKey, Task, type TaskQueue } from "../scheduler/task.ts";
import type { Job } from "../solver/job.ts";
import type { State } from "../solver/types.ts";
import type { Queries } from "../views/queries.ts";
import type { CurrentStep, Result, RunResult } from "../views/snapshot.ts";

interface Found extends CurrentStep {
  readonly runIds: readonly number[];
}

/** `explained` is the run whose next step is worked out too. */
function* seek(
  queries: Queries,
  runs: readonly RunResult[],
  steps: number[],
  explained: number | null,
): Job<Found | null> {
  const states: State[] = [];
  for (const [index, run] of runs.entries()) {
    const state = yield* queries.seek(run, steps[index]);
    if (!state) return null;
    states.push(state);
  }
  const worked = explained === null ? null : yield* queries.explain(runs[explained], steps[explained]);
  return { runIds: runs.map(({ id }) => id), states, worked };
}

/** Finds each run's state at the playhead. Where that takes more than a frame, the last one found stays on show. */
export class StepSeeker {
  readonly #queries: Queries;
  readonly #task: Task<Found>;

  constructor(queries: Queries, tasks: TaskQueue) {
    this.#queries = queries;
    this.#task = new Task(tasks, { urgent: true });
  }

  /** `moving` says that `steps` will have changed again by the next frame. */
  at(
    { runs }: Result,
    steps: number[],
    scene: Scene,
    { moving, inGesture }: { moving: boolean; inGesture: boolean },
  ): CurrentStep | null {
    const ids = runs.map(({ id }) => id);
    const { panels, controls, arrows } = scene.view;
    const explained =
      arrows || panels.includes("step") || controls.includes("playback")
        ? Math.min(chosenIndex(scene), runs.length - 1)
        : null;
    this.#task.start([...ids, ...steps, explained], () => seek(this.#queries, runs, steps, explained), {
      finishFirst: moving,
    });

    const found = this.#task.value;
    if (found?.runIds.length !== ids.length) return null;
    // In a drag the runs are replaced at every move, and the last one's state is better than a flicker.
    return inGesture || sameKey(found.runIds, ids) ? found : null;
  }

  clear(): void {
    this.#task.clear();
  }
}
