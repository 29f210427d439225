import type { Job } from "../solver/job.ts";
import { isValue, readCell } from "./cell.ts";
import { badLine, checkLimit, place, TableError } from "./error.ts";
import { findLayout, type Layout } from "./layout.ts";
import type { Lines } from "./lines.ts";
import { DIALECTS, type Dialect, filledLength, isComment, type Row, splitRows } from "./rows.ts";
import type { ReadOptions } from "./types.ts";

export interface Shape {
  dialect: Dialect;
  layout: Layout;
  /** Set where every row is known to be a point: in lists, and in the page's own export. */
  origin?: "lists" | "export";
  /** The last column, if it says which rows are held out. */
  setColumn?: number;
}

interface Trial extends Shape {
  rows: Row[];
  data: Row[];
  score: number;
  /** Its header names every numeric column, a first one of row numbers aside. */
  named: boolean;
}

/** Enough of a file to judge it by, and little enough for one slice. */
const SAMPLE = { pieces: 8, lines: 2000, rows: 200, cells: 5000, leastRows: 4 };

/** Finds the separator and the layout, by trying each dialect on the start of the text. */
export function* sniff(text: Lines, options: ReadOptions): Job<Shape> {
  const { pieces } = text;
  const declared = /^"?sep=([,;\t|])/.exec(pieces[0] ?? "")?.[1];
  const separator = options.separator ?? declared;
  const trials: Trial[] = [];
  let refusal = new TableError({ code: "no-numbers" });
  for (const dialect of DIALECTS) {
    if (separator && dialect.separator !== separator) continue;
    try {
      const rows = yield* sampleRows(pieces, dialect);
      const layout = findLayout(rows, text, dialect.separator);
      if (layout) trials.push(judge(dialect, layout, rows, options.decimal));
    } catch (error) {
      // What is a fault in one dialect may be fine in another.
      if (!(error instanceof TableError)) throw error;
      refusal = error;
    }
    yield 0;
  }
  const best = bestOf(trials);
  if (!best) throw refusal;
  const whole = trials.find(({ layout }) => layout.names.length === 1 && layout.numeric[0]);
  const { dialect, rows, layout } = !separator && whole && isOneColumn(whole, best, options) ? whole : best;
  if (!separator && dialect.separator === "," && layout.header.length === 0) {
    const at = rows.findIndex((row) => !isComment(row) && splitsNumber(row));
    if (at >= 0) throw badLine("split-number", place(at + 1, text.at(at + 1)));
  }
  // The choice of a header comes last, so that it cannot change the separator.
  return { dialect, layout: findLayout(rows, text, dialect.separator, options.header) ?? layout };
}

/** Whether a comma seems to be inside a number, as in "50,120,000" and "50, 120,500". */
function splitsNumber(row: Row): boolean {
  const thousands = row.some((text) => /^ \S/.test(text)) ? /^\d{3}$/ : /^000$/;
  return row.some((text, at) => at > 0 && thousands.test(text) && /^\D*[1-9]\d{0,2}$/.test(row[at - 1]));
}

function* sampleRows(pieces: string[], dialect: Dialect): Job<Row[]> {
  const sample: Row[] = [];
  let [rows, cells, piecesRead] = [0, 0, 0];
  for (const batch of splitRows(pieces, dialect)) {
    for (const row of batch) {
      const filled = filledLength(row);
      checkLimit("columns", filled);
      sample.push(row.slice(0, Math.max(filled, 1000)));
      if (filled > 0 && !isComment(row)) {
        rows++;
        cells += row.length;
      }
      const enough = rows >= SAMPLE.rows || (cells >= SAMPLE.cells && rows >= SAMPLE.leastRows);
      if (enough || sample.length >= SAMPLE.lines) return sample;
    }
    if (++piecesRead >= SAMPLE.pieces) break;
    yield 0;
  }
  return sample;
}

/** A dialect is good if it turns the file's digits into values, in rows of one length. */
function judge(dialect: Dialect, layout: Layout, rows: Row[], decimal?: string): Trial {
  const { names, numeric, start } = layout;
  const data = rows
    .slice(start)
    .filter((row) => !isComment(row) && row.some((text) => isValue(readCell(text))));
  const values = data.flatMap((row) => row.filter((text, at) => numeric[at] && isValue(readCell(text))));
  const digits = values.join("").replace(/[^\p{Nd}]/gu, "").length;
  const even = data.filter((row) => row.length >= names.length && filledLength(row) <= names.length);

  const isFitName = (name: string, at: number) => (name ? !isValue(readCell(name)) : !at || !numeric[at]);
  const named = names.length > 1 && names.some(Boolean) && names.every(isFitName);
  let score = digits * (1 + even.length / Math.max(1, data.length));
  // Spaces lose a tie, as they hide empty cells; so does a comma that is known to be the decimal mark.
  if (names.length === 1) score *= 0.4;
  else if (dialect.separator === " ") score *= named ? 0.99 : 0.98;
  else if (dialect.separator === decimal) score *= 0.97;
  return { dialect, layout, rows, data, score, named };
}

function bestOf(trials: Trial[]): Trial | undefined {
  const [best, ...others] = [...trials].sort((a, b) => b.score - a.score);
  if (!best || (best.dialect.separator !== " " && best.layout.names.length > 1)) return best;
  // Spaces free the numbers in "Flat 12 B", and 1,120,000 is a number too, so a true separator with a header is preferred.
  const isRival = ({ dialect, named, score }: Trial) =>
    named && dialect.separator !== " " && 2 * score > best.score;
  return others.find(isRival) ?? best;
}

/** Whether lines such as 1,250 or 5 Jan 2024, which `split` divides, are rather one value each. */
function isOneColumn(whole: Trial, split: Trial, { decimal }: ReadOptions): boolean {
  const { names, header } = split.layout;
  if (names.length === 1 || whole.data.length < split.data.length) return false;
  const lines = whole.data.map(([text]) => text);
  const cells = lines.map(readCell);
  // "Jan, 1200" reads as a date too, but no date holds a tab or has a name for each of its parts.
  if (cells.every((cell) => isValue(cell) && cell.kind === "date"))
    return !split.named && /^[, ]$/.test(split.dialect.separator);
  if (decimal === split.dialect.separator) return true;
  const hasOneName = whole.layout.header.length > 0 && !(header.length > 0 && names.some(Boolean));
  if (!hasOneName || !/^[, ]$/.test(split.dialect.separator)) return false;
  if (split.data.some((row) => row.length !== split.data[0].length)) return true;
  if (split.dialect.separator === " ") return false;
  if (lines.every((text) => /,\d{3}\b/.test(text))) return true;
  // One name above pairs: a column with decimal commas, or a title above two columns.
  if (!decimal)
    throw new TableError({ code: "ambiguous-number", ...place(whole.layout.start + 1, lines[0]) });
  return false;
}
