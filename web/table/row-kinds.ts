/** What a row is, as far as it can be told from that row alone. */
import { isValue, readCell } from "./cell.ts";
import type { Layout } from "./layout.ts";
import { isComment, isRule, type Row } from "./rows.ts";
import { LABEL, type Label } from "./summaries.ts";

const words = (list: string) => new RegExp(`^[*_]*(?:${list}) ?(?:[:：(（].*|[*_.]*)$`, "iu");
const TOTAL = words("(?:grand |sub-? ?)?totals?|sum|summe|gesamt|.{0,8}[合总總小共] {0,4}[计計]|[总總]和");
const STATISTIC = words(
  "average|avg|mean|median|min|max|std|sd|count|平均[值数]?|均值|中位数|标准差|最[大小]值",
);
const NOTE = /^(?:sources?|notes?|\u5907?\u6ce8|(?:\u6570\u636e|\u8d44\u6599)?\u6765\u6e90)\s*[:\uff1a]/i;

/** "filler" holds nothing worth a mention; a "note" is a footnote or the like. Any other row is known by its label. */
export function roleOf(row: Row, { numeric, header }: Layout): "filler" | "note" | Label {
  const labelAt = row.findIndex((text) => text.trim() !== "");
  if (labelAt < 0) return "filler";
  const label = row[labelAt].trim();
  if (isComment(row) && (numeric[0] || row.length !== numeric.length)) return "filler";
  if (isRule(row)) return "filler";
  if (header.some((names) => row.every((text, at) => text.trim() === (names[at] ?? "")))) return "filler";
  if (NOTE.test(label)) return "note";

  const word = TOTAL.test(label) ? LABEL.total : STATISTIC.test(label) ? LABEL.statistic : undefined;
  if (!numeric[labelAt]) return row.length === 1 && numeric.length > 1 ? "note" : (word ?? LABEL.name);
  // From here on the row starts where a value belongs.
  if (readCell(label) !== "text") return labelAt > 0 ? LABEL.name : LABEL.none;
  return word ? "note" : LABEL.unexpected;
}

/** Whether a row that starts with words has more of them than values, as a sentence split at its spaces does. */
export function isProse(row: Row, { numeric }: Layout): boolean {
  const cells = row.filter((_, at) => numeric[at] !== false).map(readCell);
  return numeric.length > 1 && cells.filter((cell) => cell === "text").length > cells.filter(isValue).length;
}

/** Whether a row has words in all of the numeric columns, as the header of another table would. */
export function isOtherHeader(row: Row, { numeric }: Layout): boolean {
  return (
    numeric.length > 1 && numeric.every((isNumeric, at) => !isNumeric || readCell(row[at] ?? "") === "text")
  );
}

/** Whether a row with more cells than there are columns only runs on into words, leaving its values in place. */
export function runsOnHarmlessly(row: Row, { numeric }: Layout): boolean {
  const firstSpare = numeric.at(-1) ? numeric.length : numeric.length - 1;
  return (
    !isValue(readCell(row[firstSpare])) &&
    numeric.every((isNumeric, at) => !isNumeric || readCell(row[at]) !== "text")
  );
}
