import type { Job } from "../solver/job.ts";
import { endsInSummary } from "./asides.ts";
import { Body } from "./body.ts";
import { checkTableSize, TableError } from "./error.ts";
import { listsAsTable } from "./lists.ts";
import { type Shape, sniff } from "./sniff.ts";
import { readAlike, type Style, settleStyles } from "./style.ts";
import { countLines, piecesOf, readText } from "./text.ts";
import type { Column, ReadOptions, Table } from "./types.ts";

const CHOICES = {
  separator: [",", ";", "\t", " ", "|"],
  decimal: [".", ","],
  dateOrder: ["day-first", "month-first"],
};
/** Rows from which the styles of the columns are first guessed. */
const SURVEYED_ROWS = 100;
/** Lines with digits that may be titles, totals or notes, and so do not count towards an early refusal. */
const SPARE_LINES = 2000;

/** Reads a table in slices. See `readTable`. */
export function* reading(source: string | Uint8Array | ArrayBuffer, options: ReadOptions = {}): Job<Table> {
  checkOptions(options);
  let { pieces, encoding } = yield* between(0, 0.1, readText(source, options.encoding));
  const lists = yield* between(0.1, 0.1, listsAsTable(pieces));
  if (lists) {
    pieces = yield* between(0.1, 0.1, piecesOf(lists.text));
    options = { ...options, separator: "\t", decimal: "." };
  }
  const shape = yield* between(0.1, 0.1, sniff(pieces, options));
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
  const guessed = settle(yield* between(0.1, 0.1, pass(unknown, SURVEYED_ROWS))).columns;
  yield* between(0.1, 0.15, refuseEarly(pieces, guessed.filter(({ kind }) => kind !== "text").length));
  let body = yield* between(0.15, 0.9, pass(guessed));
  const { columns: styles, decimal, ambiguity } = settle(body);
  if (ambiguity) throw ambiguity;
  // Seldom, later rows overturn the guess, as when the first day above 12 comes late.
  if (!body.columns.every(({ style, tally }, at) => readAlike(style, styles[at], tally))) {
    body = yield* between(0.9, 0.99, pass(styles));
  }
  const table = yield* between(0.99, 1, collect(body, shape));
  return { ...table, skipped: lists?.skipped ?? table.skipped, format: { encoding, separator, decimal } };
}

function checkOptions(options: ReadOptions): void {
  for (const [field, value] of Object.entries(options)) {
    const choices: string[] | undefined = CHOICES[field as keyof typeof CHOICES];
    if (value === undefined || (choices ? choices.includes(value) : typeof value === "string")) continue;
    throw new TableError({ code: "bad-option", field, value: String(value) });
  }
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
    columns.push({ name, values: yield* reader.takeValues(body.rows), kind, ...(unit && { unit }) });
  }
  if (columns.length === 0) throw new TableError({ code: "no-numbers" });
  if (endsInSummary(columns, body.lastRow)) {
    body.skipLastRow();
    for (const column of columns) column.values = column.values.subarray(0, body.rows);
  }
  return { columns, textColumns, unread: unread.filter(({ row }) => row < body.rows), skipped: body.skipped };
}

/** Runs a job as one stretch of a longer one. */
function* between<T>(from: number, to: number, job: Job<T>): Job<T> {
  for (let done = 0; ; ) {
    const slice = job.next();
    if (slice.done) return slice.value;
    done = Math.max(done, slice.value);
    yield Math.min(to, from + (to - from) * done);
  }
}
