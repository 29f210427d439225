/** Checks the caller's columns and copies them into the core's memory. */
import { check, checkLength } from "./check.ts";
import type { Core } from "./core.ts";
import { DownhillError } from "./error.ts";
import type { Job } from "./job.ts";
import { LIMITS } from "./limits.ts";

export interface Column {
  /** The name that a refusal gives it. */
  field: string;
  values: ArrayLike<unknown>;
}

/** About half a millisecond of copying. */
const SLICE_VALUES = 250_000;
/** A value of a plain array costs about this many of a typed one. */
const PLAIN_COST = 4;
const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

const isTyped = (value: unknown): value is Float64Array =>
  ArrayBuffer.isView(value) && typeof (value as Float64Array)[0] === "number";

const isList = (value: unknown): value is ArrayLike<unknown> =>
  typeof value === "object" &&
  value !== null &&
  Number.isInteger(Reflect.get(value, "length")) &&
  (value as unknown[]).length >= 0;

function toColumn(field: string, value: unknown): Column {
  if (!isList(value)) throw new DownhillError({ code: "bad-data", field, value });
  return { field, values: value };
}

function checkLimit(field: "rows" | "values" | "features", value: number): void {
  if (value > LIMITS[field])
    throw new DownhillError({ code: "too-large", field, value, limit: LIMITS[field] });
}

/** One column or an array of columns, as columns of one length. */
export function featureColumns(x: unknown): Column[] {
  const whole = toColumn("x", x);
  if (!isList(whole.values[0])) return [whole];
  checkLimit("features", whole.values.length);
  const columns = Array.from(whole.values, (values, j) => toColumn(`x[${j}]`, values));
  for (const { field, values } of columns) checkLength(field, values.length, columns[0].values.length);
  return columns;
}

/** The features, then y. */
export function tableColumns(x: unknown, y: unknown): Column[] {
  const columns = [...featureColumns(x), toColumn("y", y)];
  const rows = columns[0].values.length;
  checkLength("y", columns[columns.length - 1].values.length, rows);
  checkSize(rows, columns.length - 1);
  return columns;
}

export function checkSize(rows: number, features: number): void {
  checkLimit("rows", rows);
  checkLimit("values", rows * features);
}

function toNumber(value: unknown, field: string, row: number): number {
  if (value === null || value === undefined) return Number.NaN;
  if (typeof value === "string" && DECIMAL.test(value)) return Number(value);
  throw new DownhillError({ code: "bad-data", field, value, row });
}

function copyRows({ field, values }: Column, first: number, end: number, to: Float64Array): void {
  if (isTyped(values)) {
    to.set(values.subarray(first, end), first);
    return;
  }
  for (let row = first; row < end; row++) {
    const value = values[row];
    to[row] = typeof value === "number" ? value : toNumber(value, field, row);
  }
}

/** Infinities are copied as they are: the core finds them in a pass that it makes anyway. */
export function* copyColumns(columns: Column[], table: Core.Table): Job<void> {
  const rows = columns[0].values.length;
  let spent = 0;
  for (const [j, column] of columns.entries()) {
    const cost = isTyped(column.values) ? 1 : PLAIN_COST;
    for (let first = 0; first < rows; first += SLICE_VALUES / cost) {
      if (spent >= SLICE_VALUES) {
        yield (j + first / rows) / columns.length;
        spent = 0;
      }
      const end = Math.min(rows, first + SLICE_VALUES / cost);
      // The view is taken afresh each time, as the memory may have grown during the pause.
      copyRows(column, first, end, table.cells().subarray(j * rows));
      spent += (end - first) * cost;
    }
  }
}

export function* markHeldOut(heldOut: unknown, rows: number, table: Core.Table): Job<void> {
  if (heldOut === undefined) return;
  const { values } = toColumn("heldOut", heldOut);
  const rule = { range: { min: 0, max: rows - 1, whole: true } };
  const sliceRows = SLICE_VALUES / 10;
  for (let first = 0; first < values.length; first += sliceRows) {
    if (first > 0) yield first / values.length;
    const marks = table.heldOut();
    for (let i = first; i < Math.min(values.length, first + sliceRows); i++) {
      check("heldOut", values[i], rule);
      marks[values[i] as number] = 1;
    }
  }
}
