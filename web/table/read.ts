import { type Job, portion } from "../solver/job.ts";
import { Body } from "./body.ts";
import { withoutBullets } from "./bullets.ts";
import { collect } from "./collect.ts";
import { checkTableSize } from "./error.ts";
import { Lines } from "./lines.ts";
import { type ListTable, listsAsTable } from "./lists.ts";
import { checkOptions } from "./options.ts";
import { shapeByRoles } from "./roles.ts";
import { uprightTable } from "./sideways.ts";
import { type Shape, sniff } from "./sniff.ts";
import { readAlike, type Style, settleStyles } from "./style.ts";
import { piecesOf, readText } from "./text.ts";
import type { ReadOptions, Table } from "./types.ts";

/** Rows from which the styles of the columns are first guessed. */
const SURVEYED_ROWS = 100;
/** Lines with digits that may be titles, totals or notes, and so do not count towards an early refusal. */
const SPARE_LINES = 2000;

/** Their spreadsheets put twelve thousand on the clipboard as 12.000. */
const COMMA_LANGUAGES = /^(?:de|es|it|nl|pt|da|tr|id|vi|ro|el|hr|sl|sr)(?:[-_]|$)/i;

/** Reads a table in slices. See `readTable`. */
export function* reading(source: string | Uint8Array, options: ReadOptions = {}): Job<Table> {
  checkOptions(options);
  const { pieces: written, encoding } = yield* portion(readText(source, options), 0, 0.1);
  const pieces = withoutBullets(written);
  const exported = options.header === false ? undefined : shapeByRoles(pieces, options.separator);
  const code = exported ? undefined : yield* portion(listsAsTable(pieces), 0.1, 0.1);
  const lists = exported ? undefined : (code ?? uprightTable(pieces, options.decimal));
  if (code) options = { ...options, decimal: "." };
  const text = yield* portion(
    Lines.of(lists ? yield* portion(piecesOf(lists.text), 0.1, 0.1) : pieces),
    0.1,
    0.1,
  );
  const shape = exported ?? (lists ? shapeOf(lists) : yield* portion(sniff(text, options), 0.1, 0.1));

  const { separator } = shape.dialect;
  const pass = (styles: Style[], rows?: number) => new Body(text, shape, styles, options).read(rows);
  const settle = ({ columns }: Body) =>
    settleStyles(
      columns.map(({ tally }) => tally),
      separator,
      options,
      typeof source === "string" && COMMA_LANGUAGES.test(options.language ?? ""),
    );

  const unknown = shape.layout.names.map((): Style => ({ kind: "text", unit: "", convention: "." }));
  const guessed = settle(yield* portion(pass(unknown, SURVEYED_ROWS), 0.1, 0.1)).columns;
  yield* portion(refuseEarly(text, guessed.filter(({ kind }) => kind !== "text").length), 0.1, 0.15);
  let body = yield* portion(pass(guessed), 0.15, 0.9);
  const { columns: styles, decimal, ambiguity } = settle(body);
  if (ambiguity) throw ambiguity;
  // Seldom, later rows overturn the guess, as when the first day above 12 comes late.
  if (!body.columns.every(({ style, tally }, at) => readAlike(style, styles[at], tally))) {
    body = yield* portion(pass(styles), 0.9, 0.99);
  }
  const table = yield* portion(collect(body), 0.99, 1);
  const header = shape.layout.header.length > 0;
  return {
    ...table,
    skipped: lists?.skipped ?? table.skipped,
    format: { encoding, separator, decimal, header, points: lists ? "lists" : "lines" },
  };
}

/** Lists leave nothing to guess: every line is a point. */
function shapeOf({ names }: ListTable): Shape {
  const layout = { start: 0, header: [], names, numeric: names.map(() => true) };
  return { dialect: { separator: "\t" }, origin: "lists", layout };
}

/** Counting lines is many times quicker than reading them until a limit is passed. */
function* refuseEarly(text: Lines, columns: number): Job<void> {
  try {
    checkTableSize(text.count - SPARE_LINES, columns);
  } catch {
    // Blank lines are no rows, so look closer.
    let lines = -SPARE_LINES;
    for (const piece of text.pieces) {
      lines += piece.match(/\d.*/g)?.length ?? 0;
      checkTableSize(lines, columns);
      yield 0;
    }
  }
}
