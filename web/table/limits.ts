import { LIMITS } from "../solver/limits.ts";

export const TABLE_LIMITS = {
  bytes: LIMITS.fileBytes,
  rows: LIMITS.rows,
  values: LIMITS.values,
  // A line is the least that can be parsed in one slice, so its size needs a bound too.
  columns: 10_000,
  line: 1_000_000,
} as const;

/** How many unread cells of a column, and how many skipped lines, a table lists. */
export const MOST_LISTED = 1000;
