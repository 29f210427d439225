/** Making and checking the points of a scene. */
import { DownhillError } from "../solver/error.ts";
import { LIMITS } from "../solver/limits.ts";
import type { Values } from "../solver/options.ts";
import type { Table } from "../table/types.ts";
import type { Data, Label } from "./scene.ts";

export interface DataInput {
  x: Values | readonly Values[];
  y: Values;
  /** One per feature, then y's. */
  labels?: readonly (string | Label)[];
  heldOut?: readonly number[];
}

export const columnsOf = (data: Data): Float64Array[] => [...data.x, data.y];

export function checkSize(rows: number, features: number): void {
  const sizes = { rows, features, values: rows * (features + 1) };
  for (const field of ["rows", "features", "values"] as const) {
    const [value, limit] = [sizes[field], LIMITS[field]];
    if (value > limit) throw new DownhillError({ code: "too-large", field, value, limit });
  }
}

export const hasInfinity = (column: Float64Array): boolean =>
  column.includes(Infinity) || column.includes(-Infinity);

const isList = (value: unknown): value is Values => Array.isArray(value) || ArrayBuffer.isView(value);

/** Checks and copies a caller's arrays, so that later changes to them cannot reach the scene. */
export function makeData({ x, y, labels = [], heldOut = [] }: DataInput): Data {
  if (!isList(x)) throw new DownhillError({ code: "bad-data", field: "x", value: x });
  if (!isList(y)) throw new DownhillError({ code: "bad-data", field: "y", value: y });
  const features = (isList(x[0]) ? x : [x]) as readonly Values[];
  checkSize(y.length, features.length);
  const stray = heldOut.find((row) => !Number.isInteger(row) || row < 0 || row >= y.length);
  if (stray !== undefined) {
    const rule = { range: { min: 0, below: y.length, whole: true }, list: true };
    throw new DownhillError({ code: "bad-option", field: "heldOut", value: stray, rule });
  }
  return {
    x: features.map((column) => copyColumn("x", column, y.length)),
    y: copyColumn("y", y, y.length),
    labels: makeLabels(features.length, labels),
    heldOut: [...new Set(heldOut)].sort((a, b) => a - b),
  };
}

function copyColumn(field: string, values: Values, rows: number): Float64Array {
  if (!isList(values)) throw new DownhillError({ code: "bad-data", field, value: values });
  if (values.length !== rows) {
    throw new DownhillError({ code: "wrong-length", field, value: values.length, expected: rows });
  }
  if (values instanceof Float64Array && !hasInfinity(values)) return values.slice();
  const column = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    const value = values[row] ?? Number.NaN;
    if (typeof value !== "number" || Math.abs(value) === Infinity) {
      throw new DownhillError({ code: "bad-data", field, value, row });
    }
    column[row] = value;
  }
  return column;
}

/** Columns without a name are called x (or x1, x2, ...) and y. */
export function makeLabels(features: number, given: readonly (string | Label | undefined)[]): Label[] {
  return Array.from({ length: features + 1 }, (_, index) => {
    const label = given[index];
    const { name, kind } = typeof label === "object" ? label : { name: label, kind: "number" };
    const standard = index === features ? "y" : features === 1 ? "x" : `x${index + 1}`;
    return { name: String(name || standard), kind: kind === "date" ? "date" : "number" };
  });
}

/** Takes the chosen columns of a table. With no x column, x is the row number. */
export function dataFromTable({ columns }: Table, choice: { x: readonly number[]; y: number }): Data {
  const y = columns[choice.y];
  const x = choice.x.length
    ? choice.x.map((index) => columns[index])
    : [{ name: "", kind: "number" as const, values: y.values.map((_, row) => row + 1) }];
  checkSize(y.values.length, x.length);
  return {
    x: x.map(({ values }) => values),
    y: y.values,
    labels: makeLabels(x.length, [...x, y]),
    heldOut: [],
  };
}

/** The columns in which a row has a gap. A row with any is left out of the fit. */
export function gapsIn(data: Data, row: number): Label[] {
  const columns = columnsOf(data);
  return data.labels.filter((_, column) => Number.isNaN(columns[column][row]));
}

/** The first row from `from` on that has a gap, or -1. */
export function nextGap(data: Data, from: number): number {
  let first = data.y.length;
  for (const column of columnsOf(data)) {
    for (let row = from; row < first; row++) if (Number.isNaN(column[row])) first = row;
  }
  return first < data.y.length ? first : -1;
}
