import type { Job } from "../solver/job.ts";
import { isOtherHeader, roleOf, runsOnHarmlessly } from "./asides.ts";
import { cellReader, isValue, readCell } from "./cell.ts";
import { ColumnReader } from "./column.ts";
import { badLine, checkTableSize, place } from "./error.ts";
import type { Layout } from "./layout.ts";
import { MOST_LISTED } from "./limits.ts";
import { filledLength, type Row, splitRows } from "./rows.ts";
import type { Shape } from "./sniff.ts";
import type { Style } from "./style.ts";
import type { Place } from "./types.ts";

/** Lines handled in one slice, where they are so short that a piece holds many more. */
const LINES_PER_SLICE = 4096;

/** One pass over the rows below the header, with each column read in a given style. */
export class Body {
  readonly columns: ColumnReader[];
  readonly skipped: Place[] = [];
  rows = 0;
  lastRow: Row = [];
  private lastRowLine = 0;
  private line = 0;
  /** Words over every numeric column, after a gap: a second table if values follow, and else a footnote. */
  private otherHeader?: Place;
  private readonly layout: Layout;
  private readonly readCell: typeof readCell;

  constructor(
    private readonly shape: Shape,
    styles: Style[],
    missing?: string,
  ) {
    const mostUnread = Math.min(MOST_LISTED, MOST_LISTED ** 2 / styles.length);
    this.columns = styles.map((style) => new ColumnReader(style, mostUnread));
    this.layout = shape.layout;
    this.readCell = cellReader(missing);
  }

  /** Reads to the end, or to the end of the piece that brings it to `enoughRows`. */
  *read(pieces: string[], enoughRows = Infinity): Job<this> {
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

  /** Takes back the last row. */
  skipLastRow(): void {
    this.rows--;
    this.skipped.push(this.placeOf(this.lastRow, this.lastRowLine));
  }

  private addLines(batch: Row[], from: number, to: number): void {
    for (let at = from; at < to; at++) {
      const row = batch[at];
      if (++this.line > this.layout.start && (this.isPlainlyData(row) || this.admit(row))) this.addRow(row);
    }
  }

  /** The quick test that spares nearly every row the slow one. */
  private isPlainlyData(row: Row): boolean {
    const first = row[0].charCodeAt(row[0][0] === "-" ? 1 : 0);
    const startsWithDigit = first >= 48 && first <= 57;
    return startsWithDigit && row.length === this.columns.length && this.line === this.lastRowLine + 1;
  }

  private admit(row: Row): boolean {
    const { layout, line } = this;
    let role = roleOf(row, layout);
    if (role === "data" && this.rows > 0 && line > this.lastRowLine + 1) {
      const isFullRow = () =>
        layout.numeric.every((numeric, at) => !numeric || isValue(readCell(row[at] ?? "")));
      if (isOtherHeader(row, layout) && layout.numeric.length > 1) {
        this.otherHeader = this.placeOf(row, line);
        role = "aside";
      } else if (this.otherHeader && isFullRow()) throw badLine("second-table", this.otherHeader);
    }
    if (role === "aside" && this.skipped.length < MOST_LISTED) this.skipped.push(this.placeOf(row, line));
    if (role !== "data") return false;
    if (row.length > this.columns.length && filledLength(row) > this.columns.length) {
      if (!runsOnHarmlessly(row, layout)) throw badLine("extra-cells", this.placeOf(row, line));
    }
    return true;
  }

  private addRow(row: Row): void {
    const { columns, rows, line } = this;
    const length = Math.min(row.length, columns.length);
    for (let at = 0; at < length; at++) columns[at].add(this.readCell(row[at]), row[at], rows, line);
    this.rows++;
    this.lastRow = row;
    this.lastRowLine = line;
  }

  private placeOf(row: Row, line: number): Place {
    return place(line, row.slice(0, filledLength(row)).join(this.shape.dialect.separator));
  }
}
