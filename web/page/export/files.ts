/** The files that a scene can be exported as. */
import { chosenIndex, chosenRun, type Scene } from "../../scene/scene.ts";
import { descentOptions, modelOptions, prefersCentre } from "../../scene/solver-options.ts";
import type { Job } from "../../solver/job.ts";
import type { Engine, Problem, Run } from "../../solver/types.ts";
import { parameterNames } from "../../views/notation.ts";
import { historyCsv, pointsCsv } from "./csv.ts";
import { dataFileName } from "./names.ts";
import { numpyScript } from "./numpy.ts";

export type Files = Record<string, Blob>;

/** How far to take each run, where the reader has cancelled them. */
type Steps = readonly number[] | undefined;

/** More values than this would bury a script, so they go in a file beside it. */
const MAX_INLINE_VALUES = 600;

/** Solves the scene afresh, so that an export does not depend on how far the page has got. */
function* solved<T>(
  engine: Engine,
  scene: Scene,
  steps: Steps,
  use: (problem: Problem, runs: readonly Run[]) => Job<T>,
): Job<T> {
  const problem = yield* engine.prepare(modelOptions(scene.data, scene.model));
  const runs: Run[] = [];
  try {
    for (const [run, config] of scene.runs.entries()) {
      runs.push(yield* problem.descend(descentOptions(config)));
      yield* runs[run].advance(steps?.[run] ?? Infinity);
    }
    return yield* use(problem, runs);
  } finally {
    for (const handle of [...runs, problem]) handle.dispose();
  }
}

export const EXPORTS: Record<
  "points" | "history" | "numpy",
  (engine: Engine, scene: Scene, steps: Steps) => Job<Files>
> = {
  *points(_, { data }) {
    return { "downhill-points.csv": yield* pointsCsv(data) };
  },

  history: (engine, scene, steps) =>
    solved(engine, scene, steps, function* ({ best }, runs) {
      const names = parameterNames(best, scene).map((name) => name.normalize("NFKC").replace("θ", "theta"));
      const numbers = scene.runs.map(({ number }) => number);
      return {
        "downhill-history.csv": yield* historyCsv(runs, numbers, names, scene.data.heldOut.length > 0),
      };
    }),

  numpy: (engine, scene, steps) =>
    solved(engine, scene, steps, function* (problem, runs): Job<Files> {
      const { data, model } = scene;
      const dataFile =
        data.y.length * data.labels.length > MAX_INLINE_VALUES ? yield* dataFileName(data) : undefined;
      const run = runs[chosenIndex(scene)];
      const { position } = yield* run.seek(run.steps);
      const { centre } = problem.equation(position, prefersCentre(data));
      const options = descentOptions(chosenRun(scene));
      const script = numpyScript(modelOptions(data, model), options, run, problem.best, { dataFile, centre });
      const files = { "downhill-run.py": new Blob([script], { type: "text/x-python" }) };
      if (!dataFile) return files;
      const labels = data.labels.map(({ name }) => ({
        name: name.replace(/\s+/g, " "),
        kind: "number" as const,
      }));
      return { ...files, [dataFile]: yield* pointsCsv({ ...data, labels, heldOut: [] }) };
    }),
};
