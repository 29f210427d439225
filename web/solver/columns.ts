/** What counts as a column of numbers, and how much data there may be. The API and the page share these rules. */
import { checkLength } from "./check.ts";
import { DownhillError } from "./error.ts";
import { LIMITS } from "./limits.ts";

export interface Column {
  /** The name that a refusal gives it. */
  field: string;
  values: ArrayLike<unknown>;
}

const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

export const isTyped = (value: unknown): value is Float64Array =>
  ArrayBuffer.isView(value) && typeof (value as Float64Array)[0] === "number";

const isList = (value: unknown): value is ArrayLike<unknown> =>
  typeof value === "object" &&
  value !== null &&
  Number.isInteger(Reflect.get(value, "length")) &&
  (value as unknown[]).length >= 0;

export function toColumn(field: string, value: unknown): Column {
  if (!isList(value)) throw new DownhillError({ code: "bad-data", field, value });
  return { field, values: value };
}

function checkLimit(field: "rows" | "values" | "features", value: number): void {
  if (value > LIMITS[field])
    throw new DownhillError({ code: "too-large", field, value, limit: LIMITS[field] });
}

/** One column or an array of columns, as columns of one length that are within the limits. */
export function featureColumns(x: unknown): Column[] {
  const { values } = toColumn("x", x);
  const [first, features] = isList(values[0]) ? [values[0], values.length] : [values, 1];
  checkSize(first.length, features);
  if (first === values) return [{ field: "x", values }];
  const columns = Array.from(values, (column, j) => toColumn(`x[${j}]`, column));
  for (const column of columns) checkLength(column.field, column.values.length, first.length);
  return columns;
}

/** The features, then y. */
export function tableColumns(x: unknown, y: unknown): Column[] {
  const columns = [...featureColumns(x), toColumn("y", y)];
  checkLength("y", columns[columns.length - 1].values.length, columns[0].values.length);
  return columns;
}

export function checkSize(rows: number, features: number): void {
  checkLimit("rows", rows);
  checkLimit("features", features);
  checkLimit("values", rows * features);
}

function toNumber(value: unknown, field: string, row: number): number {
  if (value === null || value === undefined) return Number.NaN;
  if (typeof value === "string" && DECIMAL.test(value)) return Number(value);
  throw new DownhillError({ code: "bad-data", field, value, row });
}

/** Infinities are copied as they are. */
export function copyRows({ field, values }: Column, first: number, end: number, to: Float64Array): void {
  if (isTyped(values)) {
    to.set(values.subarray(first, end), first);
    return;
  }
  for (let row = first; row < end; row++) {
    const value = values[row];
    to[row] = typeof value === "number" ? value : toNumber(value, field, row);
  }
}
