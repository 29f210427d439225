/** Copies the caller's columns into the core's memory. */
import { check } from "./check.ts";
import { type Column, copyRows, isTyped, toColumn } from "./columns.ts";
import type { Core } from "./core.ts";
import { DownhillError } from "./error.ts";
import type { Job } from "./job.ts";

/** About half a millisecond of copying. */
const SLICE_VALUES = 250_000;
/** A value of a plain array costs about this many of a typed one. */
const PLAIN_COST = 4;
/** For runs and landscapes. */
const SPARE_BYTES = 2 ** 20;
/** There must be room for two more columns of working, and for a second copy of the rows that are held out. */
export function newTable(core: Core.MainModule, rows: number, columns: number, heldOut = 0): Core.Table {
  const bytes = 8 * (rows * (columns + 2) + Math.min(heldOut, rows) * columns) + SPARE_BYTES;
  if (!core.hasRoom(bytes))
    throw new DownhillError({ code: "out-of-memory", megabytes: Math.ceil(bytes / 2 ** 20) });
  return new core.Table(rows, columns);
}

/** The core finds any infinities, in a pass that it makes anyway. */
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
