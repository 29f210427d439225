/** Making and checking the points of a scene. */

import { type Column, checkSize, copyRows, tableColumns } from "../solver/columns.ts";
import { DownhillError } from "../solver/error.ts";
import type { Values } from "../solver/options.ts";
import type { Table } from "../table/types.ts";
import { checkField, checkKnownFields } from "./check.ts";
import type { Data, Label } from "./scene.ts";

export interface DataInput {
  x: Values | readonly Values[];
  y: Values;
  /** One per feature, then y's. */
  labels?: readonly (string | Label)[];
  heldOut?: readonly number[];
}

export const columnsOf = (data: Data): Float64Array[] => [...data.x, data.y];

/** Checks and copies a caller's arrays, so that later changes to them cannot reach the scene. */
export function makeData(input: DataInput): Data {
  checkKnownFields(input, ["x", "y", "labels", "heldOut"], "data");
  const { x, y, labels = [], heldOut = [] } = input;
  checkLabels(labels);
  const columns = tableColumns(x, y);
  const stray = heldOut.find((row) => !Number.isInteger(row) || row < 0 || row >= y.length);
  if (stray !== undefined) {
    const rule = { range: { min: 0, below: y.length, whole: true }, list: true };
    throw new DownhillError({ code: "bad-option", field: "heldOut", value: stray, rule });
  }
  return {
    x: columns.slice(0, -1).map(copied),
    y: copied(columns[columns.length - 1]),
    labels: makeLabels(columns.length - 1, labels),
    heldOut: [...new Set(heldOut)].sort((a, b) => a - b),
  };
}

function copied(column: Column): Float64Array {
  const values = new Float64Array(column.values.length);
  copyRows(column, 0, values.length, values);
  const row = firstInfinity(values);
  if (row >= 0)
    throw new DownhillError({ code: "bad-data", field: column.field, value: column.values[row], row });
  return values;
}

/** The first row that holds an infinity, or -1. */
export function firstInfinity(column: Float64Array): number {
  for (let row = 0; row < column.length; row++) if (Math.abs(column[row]) === Infinity) return row;
  return -1;
}

/** A label is a name, or `{ name, kind }`. */
export function checkLabels(labels: readonly (string | Label)[]): void {
  checkField(Array.isArray(labels), "labels", labels);
  labels.forEach((label, index) => {
    if (typeof label !== "object") return;
    const path = `labels[${index}]`;
    checkKnownFields(label, ["name", "kind"], path);
    checkField(typeof (label.name ?? "") !== "object", `${path}.name`, label.name);
    checkField([undefined, "number", "date"].includes(label.kind), `${path}.kind`, label.kind);
  });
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
export function dataFromTable({ columns, roles }: Table, choice: { x: readonly number[]; y: number }): Data {
  const y = columns[choice.y];
  const x = choice.x.length
    ? choice.x.map((index) => columns[index])
    : [{ name: "", kind: "number" as const, values: y.values.map((_, row) => row + 1) }];
  checkSize(y.values.length, x.length);
  return {
    x: x.map(({ values }) => values),
    y: y.values,
    labels: makeLabels(x.length, [...x, y]),
    heldOut: roles?.heldOut ?? [],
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
