import type { Scene } from "../scene/scene.ts";
import { sameKey, Task, type TaskQueue } from "../scheduler/task.ts";
import type { Job } from "../solver/job.ts";
import type { State } from "../solver/types.ts";
import type { Queries } from "../views/queries.ts";
import type { CurrentStep, Result, RunResult } from "../views/snapshot.ts";
import { shownRun } from "../views/timeline.ts";

/** The rings round a larger batch would hide its points. */
const MOST_RINGED = 32;

interface Found extends CurrentStep {
  readonly runIds: readonly number[];
}

/** `explained` is the run whose next step is worked out too, with at most so many of its `rows`. */
function* seek(
  queries: Queries,
  runs: readonly RunResult[],
  steps: number[],
  explained: number | null,
  rows: number | undefined,
): Job<Found | null> {
  const states: State[] = [];
  for (const [index, run] of runs.entries()) {
    const state = yield* queries.seek(run, steps[index]);
    if (!state) return null;
    states.push(state);
  }
  const worked = explained === null ? null : yield* queries.explain(runs[explained], steps[explained], rows);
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
    result: Result,
    steps: number[],
    scene: Scene,
    { moving, inGesture }: { moving: boolean; inGesture: boolean },
  ): CurrentStep | null {
    const { best, runs } = result;
    const ids = runs.map(({ id }) => id);
    const { panels, controls, arrows } = scene.view;
    const explained =
      arrows || panels.includes("step") || controls.includes("playback") ? shownRun({ scene, result }) : null;
    // Rows take long to hand over. Without the worked step, they only serve to ring a small batch.
    const batch = runs[explained ?? 0].settings.batchSize;
    const rows = panels.includes("step")
      ? undefined
      : batch <= MOST_RINGED && batch < best.rowsUsed
        ? batch
        : 0;
    this.#task.start(
      [...ids, ...steps, explained, rows],
      () => seek(this.#queries, runs, steps, explained, rows),
      {
        finishFirst: moving,
      },
    );

    const found = this.#task.value;
    if (found?.runIds.length !== ids.length) return null;
    // In a drag the runs are replaced at every move, and the last one's state is better than a flicker.
    return inGesture || sameKey(found.runIds, ids) ? found : null;
  }

  clear(): void {
    this.#task.clear();
  }
}
