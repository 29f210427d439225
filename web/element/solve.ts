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

/** In a drag, a new run is shown only after this many slices, so that its path is not for ever just beginning. */
const HEAD_START = 8;

/** What the result shares with `last` is the caller's to keep, and the rest of `last` the caller's to free. */
export function* solve(engine: Engine, scene: Scene, last: Solved | null, inGesture = false): Job<Solved> {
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
      if (inGesture) yield* headStart(descent);
    }
    unclaimed = [];
    return { scene, problem, descents };
  } finally {
    for (const handle of unclaimed) handle.dispose();
  }
}

function* headStart(descent: Descent): Job<void> {
  let slices = 0;
  for (const _ of descent.advance(Infinity)) {
    if (++slices === HEAD_START) return;
    yield 1;
  }
}
