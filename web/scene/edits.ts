/** Making a valid scene, and changing its fields. */
import { range } from "d3-array";
import { DownhillError } from "../solver/error.ts";
import { LIMITS } from "../solver/limits.ts";
import { allows, type Rule } from "../solver/rules.ts";
import { checkField, checkKnownFields } from "./check.ts";
import { type DataInput, makeData } from "./data.ts";
import { fieldsOf, type Group, makeModel, makeRun, makeView, sameValue, type Values } from "./fields.ts";
import {
  chosenIndex,
  chosenRun,
  type Data,
  type Model,
  parameterCount,
  type RunConfig,
  type Scene,
  shownSpace,
  type View,
} from "./scene.ts";

export interface SceneParts {
  model?: Partial<Model>;
  runs?: readonly Partial<RunConfig>[];
  view?: Partial<View>;
  lesson?: string | null;
}

export const PART_NAMES: readonly (keyof SceneParts)[] = ["model", "runs", "view", "lesson"];

const RUN_COUNT: Rule = { range: { min: 1, max: LIMITS.runs, whole: true } };

/** Checks the parts, and fills in what they lack from `usual` and then from the defaults. */
export function makeScene(
  data: Data,
  { model, runs = [{}], view, lesson = null }: SceneParts = {},
  usual: Partial<Values> = {},
): Scene {
  checkKnownFields(model ?? {}, fieldsOf("model"), "model");
  checkKnownFields(view ?? {}, fieldsOf("view"), "view");
  checkField(lesson === null || typeof lesson === "string", "lesson", lesson);
  checkField(Array.isArray(runs), "runs", runs);
  if (!allows(RUN_COUNT, runs.length))
    throw new DownhillError({ code: "bad-option", field: "runs", value: runs.length, rule: RUN_COUNT });

  const made: RunConfig[] = [];
  for (const [index, run] of runs.entries()) {
    checkKnownFields(run, [...fieldsOf("run"), "number"], `runs[${index}]`);
    made.push({ ...makeRun({ ...usual, ...run }), number: freeNumber(made, run.number) });
  }
  return {
    data,
    model: makeModel({ ...usual, ...model }),
    runs: made,
    view: makeView({ ...usual, ...view }),
    lesson,
  };
}

/** A scene from a script's object. */
export function sceneFromInput(input: SceneParts & { data: DataInput }, usual: Partial<Values>): Scene {
  checkKnownFields(input, ["data", ...PART_NAMES], "");
  return makeScene(makeData(input.data), input, usual);
}

/** `wanted` if no run has that number yet, and otherwise the lowest free one. */
export function freeNumber(runs: readonly RunConfig[], wanted?: number): number {
  const free = range(1, LIMITS.runs + 1).filter((number) => runs.every((run) => run.number !== number));
  return free.find((number) => number === wanted) ?? free[0];
}

/** Returns `part` itself if no value changes, since the solver and the views compare by identity. */
function patched<T extends object>(part: T, group: Group, values: Partial<Values>): T {
  const current = part as Partial<Values>;
  const changed = fieldsOf(group).filter((name) => name in values && !sameValue(values[name], current[name]));
  return changed.length
    ? { ...part, ...Object.fromEntries(changed.map((name) => [name, values[name]])) }
    : part;
}

/** Sets fields, which are then presets no longer. Those of a run go to the runs that `affects` picks: by default, the chosen one. */
export function withValues(
  scene: Scene,
  values: Partial<Values>,
  affects = (_run: RunConfig, index: number): boolean => index === chosenIndex(scene),
): Scene {
  const model = patched(scene.model, "model", values);
  // A start and a pair name parameters by position, which mean something else in a model with other terms.
  const sameTerms = model.intercept === scene.model.intercept && model.degree === scene.model.degree;
  const stale = sameTerms ? {} : { start: null, pair: makeView().pair };
  const runs = scene.runs.map((run, index) => {
    const given = affects(run, index) ? { ...stale, ...values } : stale;
    const preset = run.preset.filter((name) => !(name in given || (name in model && name in values)));
    return patched(run, "run", { preset, ...given });
  });
  const view = patched(scene.view, "view", { ...stale, ...values });
  const sameRuns = runs.every((run, index) => run === scene.runs[index]);
  if (model === scene.model && sameRuns && view === scene.view) return scene;
  const changed = { ...scene, model, runs: sameRuns ? scene.runs : runs, view };
  // A part of one plane of parameters is no part of another.
  const samePlane = sameTerms && shownSpace(changed) === shownSpace(scene) && view.pair === scene.view.pair;
  if (samePlane || "landscapeZoom" in values) return changed;
  return { ...changed, view: patched(view, "view", { landscapeZoom: null }) };
}

/** Runs that started together keep doing so, or a race would stop being fair. */
export function withStart(scene: Scene, start: readonly number[]): Scene {
  return withValues(scene, { start }, (run) => sameValue(run.start, chosenRun(scene).start));
}

export const withEveryRun = (scene: Scene, values: Partial<Values>): Scene =>
  withValues(scene, values, () => true);

/** The values for another rate on the same schedule. With a rate given, "auto" would mean the constant one. */
export const rateUnder = (schedule: RunConfig["schedule"], rate: number): Partial<Values> =>
  schedule === "constant" ? { rate } : { rate, schedule };

/** The pair of parameters to draw, or the first two where the chosen ones do not exist. */
export function shownPair(scene: Scene): readonly [number, number] {
  const [first, second] = scene.view.pair;
  return first !== second && Math.max(first, second) < parameterCount(scene) ? [first, second] : [0, 1];
}
