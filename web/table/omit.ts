import { bisectLeft } from "d3-array";
import type { Job } from "../solver/job.ts";
import type { Table } from "./types.ts";

/** The parts of a table that go by row. */
export type Rows = Pick<Table, "columns" | "lines" | "unread" | "roles">;

/** Keeps a slice to a small part of a frame. */
const RUNS_PER_SLICE = 4096;

/** A table without some of its rows, which are given in rising order. */
export function* withoutRows<T extends Rows>(table: T, omitted: readonly number[]): Job<T> {
  if (omitted.length === 0) return table;
  const isKept = (row: number) => omitted[bisectLeft(omitted, row)] !== row;
  const moved = (row: number) => row - bisectLeft(omitted, row);
  const { unread, roles } = table;
  const columns = [];
  for (const column of table.columns)
    columns.push({ ...column, values: yield* without(column.values, omitted) });
  return {
    ...table,
    columns,
    lines: yield* without(table.lines, omitted),
    unread: unread.filter(({ row }) => isKept(row)).map((cell) => ({ ...cell, row: moved(cell.row) })),
    ...(roles && { roles: { ...roles, heldOut: roles.heldOut.filter(isKept).map(moved) } }),
  };
}

function* without(values: Float64Array, omitted: readonly number[]): Job<Float64Array> {
  const rest = new Float64Array(values.length - omitted.length);
  for (let run = 0; run <= omitted.length; run++) {
    const from = run === 0 ? 0 : omitted[run - 1] + 1;
    rest.set(values.subarray(from, omitted[run]), from - run);
    if (run % RUNS_PER_SLICE === 0) yield 1;
  }
  return rest;
}
