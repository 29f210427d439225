/** Adding and removing the runs of a race. */
import { sort } from "d3-array";
import { differences } from "./compare.ts";
import { freeNumber } from "./edits.ts";
import { chosenRun, type Run, type Scene } from "./scene.ts";

/** Another run with all the same settings, if there is one. */
export const twinOf = (run: Run, runs: readonly Run[]): Run | undefined =>
  runs.find((other) => other !== run && differences([run, other]).length === 0);

export const distinctRuns = (runs: readonly Run[]): Run[] =>
  runs.filter((run, index) => !twinOf(run, runs.slice(0, index)));

/** Adds a copy of the chosen run, and chooses that. */
export function withRival(scene: Scene): Scene {
  const rival = { ...chosenRun(scene), number: freeNumber(scene.runs) };
  const runs = sort([...scene.runs, rival], ({ number }) => number);
  return { ...scene, runs, view: { ...scene.view, run: runs.indexOf(rival) } };
}

export function withoutChosenRun(scene: Scene): Scene {
  const runs = scene.runs.filter((run) => run !== chosenRun(scene));
  return { ...scene, runs, view: { ...scene.view, run: 0 } };
}
