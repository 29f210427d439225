import type { Job } from "../solver/job.ts";
import { align } from "./aligned.ts";
import { cellReader, isValue, readCell } from "./cell.ts";
import { ColumnReader } from "./column.ts";
import { badLine, checkTableSize, place } from "./error.ts";
import { MOST_LISTED } from "./limits.ts";
import type { Lines } from "./lines.ts";
import { SET } from "./roles.ts";
import { isOtherHeader, isProse, roleOf, runsOnHarmlessly } from "./row-kinds.ts";
import { filledLength, isComment, type Row, splitRows } from "./rows.ts";
import { Series } from "./series.ts";
import type { Shape } from "./sniff.ts";
import type { Style } from "./style.ts";
import { LABEL } from "./summaries.ts";
import type { Place, ReadOptions } from "./types.ts";

/** Lines handled in one slice, where they are so short that a piece holds many more. */
const LINES_PER_SLICE = 4096;

/** One pass over the lines of a table, with each column read in a given style. */
export class Body {
  readonly columns: ColumnReader[];
  readonly lines = new Series();
  readonly labels = new Series();
  readonly heldOut: number[] = [];
  readonly skipped: Place[] = [];
  readonly keep: ReadonlySet<number>;
  rows = 0;
  private lastRowLine = 0;
  private line = 0;
  /** Words over every numeric column, after a gap: a second table if values follow, and else a footnote. */
  private otherHeader?: Place;
  private readonly readCell: typeof readCell;

  constructor(
    readonly text: Lines,
    readonly shape: Shape,
    styles: Style[],
    { missing, keep }: ReadOptions,
  ) {
    const mostUnread = Math.min(MOST_LISTED, MOST_LISTED ** 2 / styles.length);
    this.columns = styles.map((style) => new ColumnReader(style, mostUnread));
    this.readCell = cellReader(missing);
    this.keep = new Set(shape.origin === "lists" ? [] : keep);
  }

  /** Reads to the end, or to the end of the piece that brings it to `enoughRows`. */
  *read(enoughRows = Infinity): Job<this> {
    const { pieces } = this.text;
    const kept = this.columns.filter(({ style }) => style.kind !== "text").length;
    let done = 0;
    for (const batch of splitRows(pieces, this.shape.dialect)) {
      for (let from = 0; from < batch.length; from += LINES_PER_SLICE) {
        this.addLines(batch, from, Math.min(from + LINES_PER_SLICE, batch.length));
        checkTableSize(this.rows, kept);
        yield done / pieces.length;
      }
      done++;
      if (this.rows >= enoughRows) break;
    }
    return this;
  }

  placeOf(line: number): Place {
    return place(line, this.text.at(line));
  }

  private addLines(batch: Row[], from: number, to: number): void {
    const { start } = this.shape.layout;
    for (let at = from; at < to; at++) {
      const row = batch[at];
      if (++this.line > start && this.isPlainlyData(row)) this.addRow(row);
      else if (this.keep.has(this.line)) this.addRow(this.inColumns(row) ?? row);
      else if (this.line > start) this.admit(row);
      else if (this.mayBeData(row)) this.skip();
    }
  }

  /** The quick test that spares nearly every row the slow one. */
  private isPlainlyData(row: Row): boolean {
    if (this.shape.origin === "lists") return true;
    const first = row[0].charCodeAt(row[0][0] === "-" ? 1 : 0);
    const startsWithDigit = first >= 48 && first <= 57;
    return startsWithDigit && row.length === this.columns.length && this.line === this.lastRowLine + 1;
  }

  /** Whether a line above the table holds a value, and so must not go unseen. */
  private mayBeData(row: Row): boolean {
    const { start, header } = this.shape.layout;
    return this.line <= start - header.length && !isComment(row) && row.map(readCell).some(isValue);
  }

  private admit(written: Row): void {
    const { layout } = this.shape;
    const role = roleOf(written, layout);
    if (role === "filler") return;
    const isNote =
      role === "note" ||
      this.startsOtherTable(written) ||
      (role === LABEL.unexpected && isProse(written, layout));
    const row = isNote ? undefined : this.inColumns(written);
    if (role === "note" || !row) {
      this.skip();
      return;
    }
    const isLong = row.length > this.columns.length && filledLength(row) > this.columns.length;
    if (isLong && !runsOnHarmlessly(row, layout)) throw badLine("extra-cells", this.placeOf(this.line));
    this.labels.set(this.rows, role);
    this.addRow(row);
  }

  private startsOtherTable(row: Row): boolean {
    const { layout } = this.shape;
    if (this.rows === 0 || this.line === this.lastRowLine + 1) return false;
    if (isOtherHeader(row, layout)) {
      this.otherHeader = this.placeOf(this.line);
      return true;
    }
    const isFull = () => layout.numeric.every((numeric, at) => !numeric || isValue(readCell(row[at] ?? "")));
    if (this.otherHeader && isFull()) throw badLine("second-table", this.otherHeader);
    return false;
  }

  /** The row with each cell in its own column, if that can be told. */
  private inColumns(row: Row): Row | undefined {
    const { ruler } = this.shape.layout;
    return ruler && row.length < ruler.needed ? align(row, this.text.at(this.line), ruler) : row;
  }

  private skip(): void {
    if (this.skipped.length < MOST_LISTED) this.skipped.push(this.placeOf(this.line));
  }

  private addRow(row: Row): void {
    const { columns, rows, line } = this;
    const { setColumn } = this.shape;
    const length = Math.min(row.length, setColumn ?? columns.length);
    for (let at = 0; at < length; at++) columns[at].add(this.readCell(row[at]), row[at], rows, line);
    if (setColumn && row[setColumn] === SET.heldOut) this.heldOut.push(rows);
    this.lines.set(this.rows++, line);
    this.lastRowLine = line;
  }
}
