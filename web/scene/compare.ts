/** Comparing scenes by value. */
import { columnsOf } from "./data.ts";
import { fieldsOf, sameValue } from "./fields.ts";
import type { Data, RunConfig, RunOptions, Scene } from "./scene.ts";

type Setting = Exclude<keyof RunOptions, "preset">;

const SETTINGS = fieldsOf("run").filter((name) => name !== "preset") as Setting[];

/** The settings in which any of these runs differ. */
export const differences = (runs: readonly RunConfig[]): Setting[] =>
  SETTINGS.filter((name) => runs.some((run) => !sameValue(run[name], runs[0][name])));

/** A gap equals a gap. */
const sameColumn = (a: Float64Array, b: Float64Array): boolean =>
  a === b || a.every((value, row) => value === b[row] || Object.is(value, b[row]));

export function sameData(a: Data, b: Data): boolean {
  const others = columnsOf(b);
  return (
    a.y.length === b.y.length &&
    sameValue([a.labels, a.heldOut], [b.labels, b.heldOut]) &&
    columnsOf(a).every((column, index) => sameColumn(column, others[index]))
  );
}

/** The same problem and runs, however they are shown. */
export const sameSetup = (a: Scene, b: Scene): boolean =>
  sameData(a.data, b.data) &&
  sameValue(a.model, b.model) &&
  a.runs.length === b.runs.length &&
  a.runs.every((run, index) => differences([run, b.runs[index]]).length === 0);
