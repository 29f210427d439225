import type { Job } from "../solver/job.ts";

/** Blocks of 8 kB: little waste in a short column, and few blocks in a long one. */
const BLOCK_BITS = 10;
const BLOCK = 2 ** BLOCK_BITS;

/** A number for each row, NaN until set. It is kept in blocks, as growing one array of millions would stall the page. */
export class Series {
  private readonly blocks: (Float64Array | undefined)[] = [];

  set(row: number, value: number): void {
    this.blocks[row >> BLOCK_BITS] ??= new Float64Array(BLOCK).fill(NaN);
    (this.blocks[row >> BLOCK_BITS] as Float64Array)[row & (BLOCK - 1)] = value;
  }

  /** Hands over the first `rows` values, and frees the blocks as it goes. */
  *take(rows: number): Job<Float64Array> {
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
