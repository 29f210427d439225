import type { Rule } from "./rules.ts";

/** Why the solver refused, as data, so that the page can say it in the reader's language. */
export type Fault =
  | { code: "bad-option"; field: string; value: unknown; rule: Rule }
  | { code: "unknown-option"; field: string }
  /** Each is fine alone, but the pair has no meaning. */
  | { code: "conflict"; field: string; value: unknown; other: string; otherValue: unknown }
  /** `field` is not an array, or holds something that is neither a finite number nor a gap. Rows count from 0. */
  | { code: "bad-data"; field: string; value: unknown; row?: number }
  | { code: "wrong-length"; field: string; value: number; expected: number }
  | { code: "no-rows" }
  | { code: "too-large"; field: "rows" | "values" | "features"; value: number; limit: number }
  /** The answer, or its cost, does not fit in a double. */
  | { code: "out-of-range"; field: string }
  /** The data is within the limits, but this device cannot spare the memory. */
  | { code: "out-of-memory"; megabytes: number }
  | { code: "disposed" };
