/** Finds totals, averages and the like, in any language: by how a row's label fits its column, and by its arithmetic. */
import type { Job } from "../solver/job.ts";
import { decimalsOf, placesOf, type Statistic, Statistics } from "./statistics.ts";

/** What a row starts with. They are numbers, so that millions of them take little room. */
export const LABEL = {
  /** A value, as any row might. */
  none: 0,
  /** Text in a column of text, or a blank. */
  name: 1,
  /** A word such as "Total" in a column of text. It may be a firm. */
  total: 2,
  /** A word such as "Average" or "Max" in a column of text. It may be a grade or a person. */
  statistic: 3,
  /** Text where a value belongs. */
  unexpected: 4,
} as const;

export type Label = (typeof LABEL)[keyof typeof LABEL];

/** The last rows, where averages and the like are looked for. Totals may come anywhere. */
const TAIL = 8;
/** Enough to rule out chance, and it bounds the work in a wide table. */
const CHECKED_COLUMNS = 8;
/** Keeps a slice to a small part of a frame. */
const ROWS_PER_SLICE = 8192;

/** A column, with the statistics of its rows so far, and of those since the last summary. */
interface Running {
  values: Float64Array;
  all: Statistics;
  group: Statistics;
}

/** The summaries just above a row. More data may follow a total, but seldom an average. */
type After = "total" | "average" | undefined;

type Verdict = "sure" | "doubtful" | undefined;

/** The rows that are summaries, and those that may be, both in order. */
export function* findSummaries(
  numbers: Float64Array[],
  labels: Float64Array,
  hasNames: boolean,
): Job<{ sure: number[]; doubtful: number[] }> {
  const columns = numbers.slice(0, CHECKED_COLUMNS).map((values): Running => {
    const all = new Statistics();
    return { values, all, group: all };
  });
  const found = { sure: [] as number[], doubtful: [] as number[] };
  let after: After;
  const visit = (row: number): void => {
    const label = (labels[row] || (hasNames ? LABEL.name : LABEL.none)) as Label;
    const below = labels.length - 1 - row;
    const isSuspect =
      below < TAIL ||
      label === LABEL.total ||
      label === LABEL.unexpected ||
      (label === LABEL.name && equalsASum(columns, row));
    const verdict = isSuspect && JUDGES[label](new Candidate(columns, row, below, after));
    if (verdict) found[verdict].push(row);
    if (verdict === "sure") {
      const isAverage = columns.some(({ values, all }) => all.match(values[row]) === "mean");
      after = isAverage ? "average" : (after ?? "total");
      for (const column of columns) column.group = new Statistics();
      return;
    }
    after = undefined;
    for (const { values, all, group } of columns) {
      all.add(values[row]);
      if (group !== all) group.add(values[row]);
    }
  };
  for (let row = 0; row < labels.length; row++) {
    if (row % ROWS_PER_SLICE === 0) yield row / labels.length;
    visit(row);
  }
  // A total may also come first, as a country does above its provinces.
  const isHalf = ({ values, all }: Running) =>
    all.count > 3 && values[0] !== 0 && isNear(2 * values[0], all.sum);
  if (hasNames && found.sure[0] !== 0 && columns.length > 0 && columns.every(isHalf))
    found.doubtful.unshift(0);
  return found;
}

/** The quick test that spares nearly every named row the slow one. */
function equalsASum(columns: Running[], row: number): boolean {
  for (const { values, group } of columns) if (isNear(values[row], group.sum)) return true;
  return false;
}

const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 1e-9 * Math.abs(b);

/** A row that may be a summary, compared with the sums and averages of the rows above it. */
class Candidate {
  /** The columns in which it has a value. */
  readonly filled: Running[];
  readonly matches: (Statistic | undefined)[];
  /** How many values lie above it, in the fullest of those columns. */
  readonly above: number;

  constructor(
    columns: Running[],
    readonly row: number,
    /** How many rows follow it. */
    readonly below: number,
    readonly after: After,
  ) {
    this.filled = columns.filter(({ values }) => !Number.isNaN(values[row]));
    this.matches = this.filled.map(
      ({ values, all, group }) => group.match(values[row]) ?? all.match(values[row]),
    );
    this.above = Math.max(0, ...this.filled.map(({ all }) => all.count));
  }

  /** Not every column need agree: a table's rates and years are not added up. */
  mostly(...kinds: Statistic[]): boolean {
    return this.count(kinds) >= Math.max(1, this.filled.length / 2);
  }

  only(...kinds: Statistic[]): boolean {
    return this.count(kinds) >= Math.max(1, this.filled.length);
  }

  private count(kinds: Statistic[]): number {
    return this.matches.filter((kind) => kind && kinds.includes(kind)).length;
  }
}

/** The less a row's label suggests a summary, the more exactly its values must match one. */
const JUDGES: Record<Label, (candidate: Candidate) => Verdict> = {
  [LABEL.total]: judgeTotal,
  [LABEL.unexpected]: judgeOddLabel,
  [LABEL.statistic]: judgeStatistic,
  [LABEL.name]: judgeName,
  [LABEL.none]: judgeUnlabelled,
};

function judgeTotal(candidate: Candidate): Verdict {
  const { filled, row } = candidate;
  const isTooSmall = filled.length > 0 && filled.every(({ values, group }) => values[row] < group.max);
  return isTooSmall && !candidate.mostly("sum", "mean") ? "doubtful" : "sure";
}

function judgeOddLabel(candidate: Candidate): Verdict {
  const { above, below, after } = candidate;
  if (candidate.mostly("sum")) return "sure";
  if (below >= TAIL || candidate.filled.length === 0) return;
  if (after || candidate.mostly("sum", "mean", "spread") || (above > 2 && candidate.only("other")))
    return "sure";
  return below < TAIL / 2 ? "doubtful" : undefined;
}

/** Max may be a pupil and SD a state, so every value of the row must match that statistic. */
function judgeStatistic(candidate: Candidate): Verdict {
  const verdict = judgeOddLabel(candidate);
  const { filled, matches, row, after } = candidate;
  const isExact = filled.some((column, at) => isBeyondChance(column, row, matches[at]));
  const isProved = after || isExact || candidate.only("sum", "mean", "spread", "other");
  return verdict === "sure" && !isProved ? "doubtful" : verdict;
}

function judgeName(candidate: Candidate): Verdict {
  const { filled, matches, row, above, below, after } = candidate;
  const addsUp = candidate.only("sum") && areIndependent(filled, row);
  const isExact = filled.some((column, at) => isBeyondChance(column, row, matches[at]));
  // Two terms prove little: in 125, 250, 375 the third is the sum of the others.
  const hasTerms = filled.some(({ all, group }) => (group.count || all.count) > 2);
  if (hasTerms ? addsUp || (isExact && candidate.mostly("sum", "mean", "spread")) : addsUp && isExact)
    return "sure";
  if (below >= TAIL) return;
  if (after === "average") return candidate.only("sum", "mean", "spread", "other") ? "sure" : "doubtful";
  return above > 2 && candidate.only("sum", "mean") && (below === 0 || filled.length > 1)
    ? "doubtful"
    : undefined;
}

/** Its first value fits its column, so it stays: near a line through the origin, one sum brings the other with it. */
function judgeUnlabelled(candidate: Candidate): Verdict {
  const { filled, above, below } = candidate;
  return below === 0 && above > 2 && filled.length > 1 && candidate.only("sum") ? "doubtful" : undefined;
}

/** Where y is a multiple of x, two columns that add up are one coincidence. */
function areIndependent(columns: Running[], row: number): boolean {
  const shares = columns.map(({ values }) => values[row - 1] / values[row]);
  return shares.some((share) => !isNear(share, shares[0]));
}

/** A sum that is right to three digits or more, or an average with more decimals than the rows above it. */
function isBeyondChance({ values, all }: Running, row: number, statistic: Statistic | undefined): boolean {
  const value = values[row];
  if (statistic === "sum") return Math.abs(value) * 10 ** placesOf(value) >= 100;
  if (all.count < 3) return false;
  const above = values.subarray(Math.max(0, row - 100), row).filter((each) => !Number.isNaN(each));
  return (
    (statistic === "mean" || statistic === "spread") &&
    above.every((each) => decimalsOf(each) < decimalsOf(value))
  );
}
