import type { Job } from "../solver/job.ts";
import type { Cell } from "./cell.ts";
import { place } from "./error.ts";
import { type Style, Tally, worth } from "./style.ts";

/** Values are kept in blocks, as growing one array of millions would stall the page. */
const BLOCK_BITS = 10;
const BLOCK = 2 ** BLOCK_BITS;

/** Collects one column in a given style, and tallies the evidence for and against that style. */
export class ColumnReader {
  readonly tally = new Tally();
  readonly unread: { row: number; text: string }[] = [];
  private readonly blocks: (Float64Array | undefined)[] = [];

  constructor(
    readonly style: Style,
    private readonly mostUnread: number,
  ) {}

  add(cell: Cell, text: string, row: number, line: number): void {
    this.tally.add(cell, text, line);
    if (cell === "blank" || this.style.kind === "text") return;
    const value = typeof cell === "string" ? NaN : worth(cell, this.style);
    if (!Number.isNaN(value)) {
      this.blocks[row >> BLOCK_BITS] ??= new Float64Array(BLOCK).fill(NaN);
      (this.blocks[row >> BLOCK_BITS] as Float64Array)[row & (BLOCK - 1)] = value;
    } else if (this.unread.length < this.mostUnread) {
      this.unread.push({ row, text: place(line, text).text });
    }
  }

  /** Hands over the first `rows` values, and frees the blocks as it goes. */
  *takeValues(rows: number): Job<Float64Array> {
    const values = new Float64Array(rows);
    for (let from = 0, index = 0; from < rows; from += BLOCK, index++) {
      const block = this.blocks[index];
      if (block) values.set(block.subarray(0, rows - from), from);
      else values.fill(NaN, from, from + BLOCK);
      this.blocks[index] = undefined;
      if (index % 128 === 0) yield 1;
    }
    return values;
  }
}
