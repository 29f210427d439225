import { type Job, portion } from "../solver/job.ts";
import type { Body } from "./body.ts";
import { withCodedDates } from "./coded-dates.ts";
import { TableError } from "./error.ts";
import { MOST_LISTED } from "./limits.ts";
import { type Rows, withoutRows } from "./omit.ts";
import { findSummaries } from "./summaries.ts";
import type { Table } from "./types.ts";

/** Makes a table of a finished pass. */
export function* collect(body: Body): Job<Omit<Table, "format">> {
  const { origin, layout } = body.shape;
  const lines = yield* body.lines.take(body.rows);
  const rows: Rows = { columns: [], unread: [], lines };
  const textColumns: string[] = [];
  const hasDecimalComma = body.columns.some(({ tally }) => tally.proved.has(","));
  for (const [at, { style, tally, unread, values }] of body.columns.entries()) {
    const { kind, unit } = style;
    const name = layout.names[at];
    if (kind === "text") {
      if (tally.texts > 0 || tally.units.size > 0) textColumns.push(name);
      continue;
    }
    for (const cell of unread) rows.unread.push({ column: rows.columns.length, ...cell });
    const column = { name, values: yield* values.take(body.rows), kind, ...(unit && { unit }) };
    const notDecimal = tally.padded || (hasDecimalComma && !tally.proved.has(","));
    rows.columns.push(origin === "export" ? column : yield* withCodedDates(column, notDecimal));
  }
  if (rows.columns.length === 0) throw new TableError({ code: "no-numbers" });

  const table = { ...rows, textColumns, skipped: body.skipped, doubtful: [] };
  if (origin === "lists") return { ...table, lines: lines.map((_, row) => row + 1) };
  if (origin === "export") {
    const x = rows.columns.slice(0, -1).map((_, at) => at);
    return { ...table, roles: { x, y: x.length, heldOut: body.heldOut } };
  }

  const numbers = rows.columns.filter(({ kind }) => kind === "number").map(({ values }) => values);
  const labels = yield* body.labels.take(body.rows);
  const found = yield* portion(findSummaries(numbers, labels, textColumns.length > 0), 1, 1);
  const [sure, doubtful] = [found.sure, found.doubtful].map((some) =>
    some.filter((row) => !body.keep.has(lines[row])),
  );
  const placesOf = (some: number[]) => some.slice(0, MOST_LISTED).map((row) => body.placeOf(lines[row]));
  const skipped = [...body.skipped, ...placesOf(sure)].sort((a, b) => a.line - b.line).slice(0, MOST_LISTED);
  const rest = yield* withoutRows(table, sure);
  if (rest.lines.length === 0) throw new TableError({ code: "no-numbers" });
  return { ...rest, skipped, doubtful: placesOf(doubtful) };
}
