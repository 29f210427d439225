import { type Job, portion } from "../solver/job.ts";
import { endsInSummary } from "./asides.ts";
import { Body } from "./body.ts";
import { withCodedDates } from "./coded-dates.ts";
import { checkTableSize, TableError } from "./error.ts";
import { listsAsTable } from "./lists.ts";
import { checkOptions } from "./options.ts";
import { uprightTable } from "./sideways.ts";
import { type Shape, sniff } from "./sniff.ts";
import { readAlike, type Style, settleStyles } from "./style.ts";
import { countLines, piecesOf, readText } from "./text.ts";
import type { Column, ReadOptions, Table } from "./types.ts";

/** Rows from which the styles of the columns are first guessed. */
const SURVEYED_ROWS = 100;
/** Lines with digits that may be titles, totals or notes, and so do not count towards an early refusal. */
const SPARE_LINES = 2000;

/** Reads a table in slices. See `readTable`. */
export function* reading(source: string | Uint8Array, options: ReadOptions = {}): Job<Table> {
  checkOptions(options);
  let { pieces, encoding } = yield* portion(readText(source, options), 0, 0.1);
  const lists = yield* portion(listsAsTable(pieces), 0.1, 0.1);
  const rewritten = lists?.text ?? uprightTable(pieces, options.decimal);
  if (rewritten) {
    pieces = yield* portion(piecesOf(rewritten), 0.1, 0.1);
    options = { ...options, separator: "\t", decimal: lists ? "." : options.decimal };
  }
  const shape = yield* portion(sniff(pieces, options), 0.1, 0.1);
  const { separator } = shape.dialect;
  const pass = (styles: Style[], rows?: number) =>
    new Body(shape, styles, options.missing).read(pieces, rows);
  const settle = ({ columns }: Body) =>
    settleStyles(
      columns.map(({ tally }) => tally),
      separator,
      options,
    );

  const unknown = shape.layout.names.map((): Style => ({ kind: "text", unit: "", convention: "." }));
  const guessed = settle(yield* portion(pass(unknown, SURVEYED_ROWS), 0.1, 0.1)).columns;
  yield* portion(refuseEarly(pieces, guessed.filter(({ kind }) => kind !== "text").length), 0.1, 0.15);
  let body = yield* portion(pass(guessed), 0.15, 0.9);
  const { columns: styles, decimal, ambiguity } = settle(body);
  if (ambiguity) throw ambiguity;
  // Seldom, later rows overturn the guess, as when the first day above 12 comes late.
  if (!body.columns.every(({ style, tally }, at) => readAlike(style, styles[at], tally))) {
    body = yield* portion(pass(styles), 0.9, 0.99);
  }
  const table = yield* portion(collect(body, shape), 0.99, 1);
  return { ...table, skipped: lists?.skipped ?? table.skipped, format: { encoding, separator, decimal } };
}

/** Counting lines is many times quicker than reading them until a limit is passed. */
function* refuseEarly(pieces: string[], columns: number): Job<void> {
  const check = function* (count: (piece: string) => number): Job<void> {
    let lines = -SPARE_LINES;
    for (const piece of pieces) {
      lines += count(piece);
      checkTableSize(lines, columns);
      yield 0;
    }
  };
  try {
    yield* check(countLines);
  } catch {
    // Blank lines are no rows, so look closer.
    yield* check((piece) => piece.match(/\d.*/g)?.length ?? 0);
  }
}

function* collect(body: Body, { layout }: Shape): Job<Omit<Table, "format">> {
  const columns: Column[] = [];
  const textColumns: string[] = [];
  const unread: Table["unread"] = [];
  for (const [at, reader] of body.columns.entries()) {
    const { kind, unit } = reader.style;
    const name = layout.names[at];
    if (kind === "text") {
      if (reader.tally.texts > 0 || reader.tally.units.size > 0) textColumns.push(name);
      continue;
    }
    for (const cell of reader.unread) unread.push({ column: columns.length, ...cell });
    const column: Column = { name, values: yield* reader.takeValues(body.rows), kind, ...(unit && { unit }) };
    columns.push(yield* withCodedDates(column));
  }
  if (columns.length === 0) throw new TableError({ code: "no-numbers" });
  if (endsInSummary(columns, body.lastRow)) {
    body.skipLastRow();
    for (const column of columns) column.values = column.values.subarray(0, body.rows);
  }
  return { columns, textColumns, unread: unread.filter(({ row }) => row < body.rows), skipped: body.skipped };
}
