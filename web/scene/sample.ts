/** A sample of the rows that are fitted. The same data always gives the same sample. */
import { randomLcg } from "d3-random";
import type { Job } from "../solver/job.ts";
import { columnsOf } from "./data.ts";
import type { Data } from "./scene.ts";

/** Few enough to sweep in well under a second with any loss, and enough to place a line within about 1.5% of the noise. */
export const SAMPLE_ROWS = 5000;
/** With fewer rows than this, the whole answer would follow too soon for a sample to be worth showing. */
const MIN_ROWS = 4 * SAMPLE_ROWS;
/** About a millisecond's work. */
const ROWS_PER_SLICE = 200_000;

export interface SampleSize {
  readonly rows: number;
  /** The rows that it was drawn from: all those that have no gap and are not held out. */
  readonly total: number;
}

/**
 * Cuts the fitted rows into equal stretches, and takes a pseudo-random row from each. Sorted data is thus covered
 * evenly, and periodic data is not met at the same phase each time. Null where there are too few rows.
 */
export function* sampleRows(data: Data): Job<{ data: Data; size: SampleSize } | null> {
  if (data.y.length < MIN_ROWS) return null;
  const fitted = yield* fittedRows(data);
  const total = fitted.length;
  if (total < MIN_ROWS) return null;

  const random = randomLcg(1);
  const edge = (stretch: number): number => Math.floor((stretch * total) / SAMPLE_ROWS);
  const rows = Array.from({ length: SAMPLE_ROWS }, (_, stretch) => {
    const [from, to] = [edge(stretch), edge(stretch + 1)];
    return fitted[from + Math.floor(random() * (to - from))];
  });
  const pick = (column: Float64Array): Float64Array => Float64Array.from(rows, (row) => column[row]);
  return {
    data: { x: data.x.map(pick), y: pick(data.y), labels: data.labels, heldOut: [] },
    size: { rows: SAMPLE_ROWS, total },
  };
}

function* fittedRows(data: Data): Job<Uint32Array> {
  const { length } = data.y;
  const leftOut = new Uint8Array(length);
  for (const row of data.heldOut) leftOut[row] = 1;
  const rows = new Uint32Array(length);
  let count = 0;
  for (let from = 0; from < length; from += ROWS_PER_SLICE) {
    const to = Math.min(length, from + ROWS_PER_SLICE);
    for (const column of columnsOf(data)) {
      markGaps(column, from, to, leftOut);
      yield from / length;
    }
    for (let row = from; row < to; row++) if (!leftOut[row]) rows[count++] = row;
  }
  return rows.subarray(0, count);
}

function markGaps(column: Float64Array, from: number, to: number, marks: Uint8Array): void {
  for (let row = from; row < to; row++) if (Number.isNaN(column[row])) marks[row] = 1;
}
