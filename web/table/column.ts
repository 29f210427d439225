import type { Cell } from "./cell.ts";
import { place } from "./error.ts";
import { Series } from "./series.ts";
import { cellValue, type Style, Tally } from "./style.ts";

/** Collects one column in a given style, and tallies the evidence for and against that style. */
export class ColumnReader {
  readonly tally = new Tally();
  readonly unread: { row: number; text: string }[] = [];
  readonly values = new Series();

  constructor(
    readonly style: Style,
    private readonly mostUnread: number,
  ) {}

  add(cell: Cell, text: string, row: number, line: number): void {
    this.tally.add(cell, text, line);
    if (cell === "blank" || this.style.kind === "text") return;
    const value = typeof cell === "string" ? NaN : cellValue(cell, this.style);
    if (!Number.isNaN(value)) this.values.set(row, value);
    else if (this.unread.length < this.mostUnread) this.unread.push({ row, text: place(line, text).text });
  }
}
