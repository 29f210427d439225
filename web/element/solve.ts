/** From a scene to the solver's handles for it, redoing only what differs from the last. */
import type { Scene } from "../scene/scene.ts";
import { descentOptions, modelOptions } from "../scene/solver-options.ts";
import { type Job, portion } from "../solver/job.ts";
import type { Descent, Engine, Problem } from "../solver/types.ts";

export interface Solved {
  readonly scene: Scene;
  readonly problem: Problem;
  /** One per run, each begun. */
  readonly descents: readonly Descent[];
}

/** Slices of work that the runs get before they are shown in a drag. The most takes about eight frames. */
const HEAD_START = { least: 8, most: 120 };

/**
 * What the result shares with `last` is the caller's to keep, and the rest of `last` the caller's to free.
 * In a drag, give the `playhead`: runs are then taken that far if they can be, or each move would show them just beginning.
 */
export function* solve(
  engine: Engine,
  scene: Scene,
  last: Solved | null,
  playhead: number | null = null,
): Job<Solved> {
  const kept = last?.scene.data === scene.data && last.scene.model === scene.model ? last : null;
  const problem = kept?.problem ?? (yield* engine.prepare(modelOptions(scene.data, scene.model)));
  let unclaimed: (Problem | Descent)[] = kept ? [] : [problem];
  try {
    const descents: Descent[] = [];
    for (const run of scene.runs) {
      const known = kept?.descents.find(
        (each, index) => kept.scene.runs[index] === run && !descents.includes(each),
      );
      const descent = known ?? problem.descend(descentOptions(run));
      descents.push(descent);
      if (known) continue;
      unclaimed.push(descent);
      yield* portion(descent.advance(0), 1, 1);
      if (playhead !== null) yield* headStart(descent, playhead, scene.runs.length);
    }
    unclaimed = [];
    return { scene, problem, descents };
  } finally {
    for (const handle of unclaimed) handle.dispose();
  }
}

function* headStart(descent: Descent, playhead: number, runs: number): Job<void> {
  let slices = 0;
  for (const _ of descent.advance(Infinity)) {
    slices += runs;
    if (slices >= (descent.steps >= playhead ? HEAD_START.least : HEAD_START.most)) return;
    yield 1;
  }
}
