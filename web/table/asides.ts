import { isValue, readCell } from "./cell.ts";
import type { Layout } from "./layout.ts";
import { filledLength, isComment, isRule, type Row } from "./rows.ts";
import type { Column } from "./types.ts";

const words = (list: string) => new RegExp(`^[*_]*(?:${list}) ?(?:[:：(（].*|[*_.]*)$`, "iu");
const TOTAL = words("(?:grand |sub-? ?)?totals?|sum|summe|gesamt|.{0,8}[合总小共] {0,4}计|总和|合計|總計");
/** In a column of text these may be categories, as in "good, average, poor". */
const AVERAGE = words("average|avg|mean|平均值?|均值");
const STATISTIC = words("median|min|max|std|sd|count");
const NOTE = /^(?:sources?|notes?|\u5907?\u6ce8|(?:\u6570\u636e|\u8d44\u6599)?\u6765\u6e90)\s*[:\uff1a]/i;

/** "filler" holds nothing worth a mention; an "aside" is a total, a footnote or the like. */
export type Role = "data" | "filler" | "aside";

/** What a row below the header is. */
export function roleOf(row: Row, { numeric, header }: Layout): Role {
  const labelAt = row.findIndex((text) => text.trim() !== "");
  if (labelAt < 0) return "filler";
  const label = row[labelAt].trim();
  if (isComment(row) && (numeric[0] || row.length !== numeric.length)) return "filler";
  if (isRule(row)) return "filler";
  if (header.some((names) => row.every((text, at) => text.trim() === (names[at] ?? "")))) return "filler";
  if (TOTAL.test(label) || NOTE.test(label)) return "aside";
  if (!numeric[labelAt]) return row.length === 1 && numeric.length > 1 ? "aside" : "data";

  // From here on the row starts where a value belongs.
  if (readCell(label) !== "text") return "data";
  if (AVERAGE.test(label) || STATISTIC.test(label)) return "aside";
  const filled = filledLength(row);
  return numeric.length > 1 && (filled === 1 || (filled > numeric.length && !/\d/.test(label)))
    ? "aside"
    : "data";
}

/** Whether a row has words in all of the numeric columns, as the header of another table would. */
export function isOtherHeader(row: Row, { numeric }: Layout): boolean {
  return numeric.every((isNumeric, at) => !isNumeric || readCell(row[at] ?? "") === "text");
}

/** Whether a row with more cells than there are columns only runs on into words, leaving its values in place. */
export function runsOnHarmlessly(row: Row, { numeric }: Layout): boolean {
  const firstSpare = numeric.at(-1) ? numeric.length : numeric.length - 1;
  return (
    !isValue(readCell(row[firstSpare])) &&
    numeric.every((isNumeric, at) => !isNumeric || readCell(row[at]) !== "text")
  );
}

/** Whether the last row, which no label gave away, is the total or the average of the rows above it. */
export function endsInSummary(columns: Column[], lastRow: Row): boolean {
  const above = columns[0].values.length - 1;
  const isAverage = lastRow.some((text) => AVERAGE.test(text.trim()));
  const filled = columns.filter(({ values }) => !Number.isNaN(values[above]));
  // Small whole numbers add up by chance, as 1, 2 and 3 do.
  if (!isAverage && (above < 4 || filled.length < Math.min(2, columns.length))) return false;
  if (filled.length === 0 || (!isAverage && columns.length < 2)) return false;
  return filled.slice(0, 4).every(({ values }) => {
    let [sum, count] = [0, 0];
    for (let row = 0; row < above; row++) {
      if (Number.isNaN(values[row])) continue;
      sum += values[row];
      count++;
    }
    const [expected, tolerance] = isAverage ? [sum / count, 0.01] : [sum, 1e-9];
    return Math.abs(values[above] - expected) < tolerance * Math.abs(expected);
  });
}
