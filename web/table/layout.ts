import { extent, greatest } from "d3-array";
import type { Ruler } from "./aligned.ts";
import { type Cell, isValue, readCell } from "./cell.ts";
import type { Lines } from "./lines.ts";
import { isCurrency } from "./number.ts";
import { filledLength, isComment, isRule, type Row } from "./rows.ts";

/** Where the table lies in the first rows of a file. */
export interface Layout {
  /** The first row of data, counted from 0. */
  start: number;
  /** Rows above the data that name it, which may come again further down. */
  header: Row[];
  /** One for each column; "" where there is none. */
  names: string[];
  /** Whether each column starts out with numbers or dates. */
  numeric: boolean[];
  /** Set where spaces divide the columns. */
  ruler?: Ruler;
}

/** A row, as seen from the numeric columns. */
interface Line {
  row: Row;
  cells: Cell[];
  values: number;
  texts: number;
  filled: number;
}

const UNIT =
  /^([([\uff08].*|[^\p{L}\d]+|units?|\u5355\u4f4d|[kcm\u00b5n]?(m|g|s|l|w|v|a|n|j|pa|hz|wh)(\^?[23\u00b2\u00b3])?(\/\w+)?|\u00b0.|deg ?.?|sq ?ft|ft|in|lbs?|h|min|sec|days?|years?|pcs|ppm|usd|eur|gbp|cny|rmb|[\u4e07\u4ebf]?\u5143|(\u5e73\u65b9|\u5398|\u5343)?[\u7c73\u514b])$/iu;

/** `hasHeader` overrules the guess at whether the first row holds names. */
export function findLayout(
  rows: Row[],
  text: Lines,
  separator: string,
  hasHeader?: boolean,
): Layout | undefined {
  const spaced = separator === " ";
  const cells = rows.map((row) => (isComment(row) || isRule(row) ? [] : row.map(readCell)));
  const typical = typicalRows(cells);
  if (typical.length === 0) return;
  const share = (column: number, test: (cell: Cell) => boolean) =>
    typical.filter((row) => test(row[column])).length / typical.length;
  const numeric = typical[0].map((_, at) => share(at, isValue) > share(at, (cell) => cell === "text") * 0.99);
  const bare = typical[0].map((_, at) => share(at, (cell) => isValue(cell) && !cell.unit) >= 0.5);
  const lines = rows.map((row, at) => lineOf(row, cells[at], numeric, bare));

  const first = firstOfData(lines, numeric);
  if (first < 0) return;
  let headerAt = findHeader(lines, first, numeric, spaced);
  let start = headerAt + 1;
  if (headerAt < 0)
    for (start = first; start > 0 && isFlawedData(lines[start - 1], numeric.length); ) start--;
  if (hasHeader && headerAt < 0) headerAt = start++;
  let header = headerAt < 0 ? [] : headerRows(lines, headerAt);
  if (hasHeader === false) [start, header] = [start - header.length, []];
  else if (header.length > 1 && numeric[0] && isIndexName(lines[start])) {
    const [name] = rows[start++];
    header.push(header[0].map((_, at) => (at === 0 ? name.trim() : "")));
  }

  const data = lines.slice(Math.max(first, start)).filter((line) => line.values > 0 && !line.texts);
  // Between commas, a row that is longer than its header more likely holds 120,000 than a row number.
  const mayBeNumbered = separator !== "," || text.at(start + 1).startsWith('"');
  let names = fitNames(namesOf(header), data, numeric, spaced, mayBeNumbered);
  if (names.length === 0) names = Array(Math.max(1, ...data.map(({ row }) => filledLength(row)))).fill("");
  const layout = { start, header, names, numeric: names.map((_, at) => numeric[at] ?? false) };
  return spaced
    ? { ...layout, ruler: rulerOf(data, layout, (line) => text.at(lines.indexOf(line) + 1)) }
    : layout;
}

/** The row whose values reach furthest. */
function rulerOf(data: Line[], { numeric }: Layout, written: (line: Line) => string): Ruler | undefined {
  const reach = ({ cells }: Line) => {
    let length = Math.min(cells.length, numeric.lastIndexOf(true) + 1);
    while (length < numeric.length && isValue(cells[length])) length++;
    return length;
  };
  const fullest = greatest(data, reach);
  return fullest && { row: fullest.row, line: written(fullest), needed: reach(fullest) };
}

/** Under a header of several rows, pandas gives the name of the first column a row of its own. */
function isIndexName(line?: Line): boolean {
  return line?.filled === 1 && line.cells[0] === "text";
}

/** The rows of the length that holds most of the values. Squaring lets a short table outweigh a long preamble. */
function typicalRows(rows: Cell[][]): Cell[][] {
  const weights = new Map<number, number>();
  for (const row of rows) {
    const values = row.filter(isValue).length;
    if (values) weights.set(row.length, (weights.get(row.length) ?? 0) + values ** 3 / row.length);
  }
  const length = [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
  const alike = rows.filter((row) => row.length === length && row.some(isValue));
  // A spreadsheet pads details such as "Rows, 20" to the same length, so start where rows hold several values.
  const count = (row: Cell[]) => row.filter(isValue).length;
  const most = Math.max(...alike.map(count));
  return alike.slice(alike.findIndex((row) => count(row) >= Math.min(2, most)));
}

function lineOf(row: Row, cells: Cell[], numeric: boolean[], bare: boolean[]): Line {
  const line = { row, cells, values: 0, texts: 0, filled: cells.filter((cell) => cell !== "blank").length };
  cells.forEach((cell, at) => {
    if (!numeric[at]) return;
    // Above bare numbers, "2nd" or "5 min" is a name.
    if (cell === "text" || (isValue(cell) && bare[at] && cell.unit && !isCurrency(cell.unit))) line.texts++;
    else if (isValue(cell)) line.values++;
  });
  return line;
}

function isNames({ values, texts, filled, cells }: Line, width: number): boolean {
  const isTitle = width > 1 && filled === 1 && cells[0] !== "blank";
  return values === 0 && texts > 0 && !isTitle;
}

/** The first row that is surely data. */
function firstOfData(lines: Line[], numeric: boolean[]): number {
  const enough = Math.min(2, numeric.filter(Boolean).length);
  // "Rows, 20" looks like data, but for its colon or the blank line and the header that follow.
  const isDetail = ({ row, cells, filled }: Line, at: number) =>
    cells[0] === "text" &&
    filled === 2 &&
    lines
      .slice(at + 1, at + 30)
      .some(
        (next, after) =>
          isNames(next, numeric.length) &&
          (lines[at + after].filled === 0 || /[:\uff1a]\s*$/.test(row[0])) &&
          lines.slice(at + after + 2, at + after + 4).some(({ values }) => values > 0) &&
          !lines.slice(0, at).some((above) => above.row.join() === next.row.join()),
      );
  const first = lines.findIndex((line, at) => line.values >= enough && !line.texts && !isDetail(line, at));
  return first < 0 ? lines.findIndex(({ values }) => values > 0) : first;
}

function isFlawedData({ values, texts, filled, cells }: Line, width: number): boolean {
  return values > 0 ? !texts || cells.length === width : !texts && filled > 1;
}

/** The last row of the header, or -1. */
function findHeader(lines: Line[], first: number, numeric: boolean[], spaced: boolean): number {
  const width = numeric.length;
  if (isNumberedHeader(lines[first], lines[first + 1])) return first;
  const above = lines.slice(0, first);
  const named = above.findLastIndex(
    (line, at) =>
      isNames(line, width) && !(line.texts === 1 && hasWordedNumber(line) && above[at - 1]?.texts),
  );
  const blank = above.findLastIndex(({ row }) => filledLength(row) === 0);
  if (named > blank) return named;

  const last = above.at(-1);
  // Names of which some are numbers, as in "x, 2020".
  const isMixed = last?.texts && last.row.length === width && last.filled > 1 && !hasWordedNumber(last);
  if (isMixed && !fitsColumns(last, lines.slice(first))) return first - 1;
  if (last && isComment(last.row)) {
    const row = uncommented(last.row, width, spaced);
    const isName = (text: string) => readCell(text) === "text" && !text.endsWith(":");
    if (row.length === width && width > 1 && row.every(isName)) {
      last.row = row;
      return first - 1;
    }
  }
  return named >= 0 && lines[named].row.length >= width ? named : -1;
}

/** Whether a row's values are like those below it, as in "1, error" above "2, 4" and "3, 6". */
function fitsColumns({ cells }: Line, below: Line[]): boolean {
  return cells.every((cell, at) => {
    if (!isValue(cell)) return true;
    const column = below.map((line) => line.cells[at]).filter(isValue);
    const [least = NaN, most = NaN] = extent(column, ({ value }) => value);
    return cell.value >= 2 * least - most && cell.value <= 2 * most - least;
  });
}

/** "about 5" or "<5", which is rather a flawed value than a name. */
function hasWordedNumber({ row, cells }: Line): boolean {
  return row.some((text, at) => cells[at] === "text" && /[\s<>~]\d/.test(text));
}

/** "Country, 2019, 2020", or pandas's ", 0, 1". */
function isNumberedHeader({ cells }: Line, next?: Line): boolean {
  const numbers = (row: Cell[]) => row.filter(isValue).map(({ value }) => value);
  const isYear = (value: number) => Number.isInteger(value) && value >= 1800 && value <= 2100;
  const values = numbers(cells);
  const step = values[1] - values[0];
  if (!next || !values.every((value, at) => value === values[0] + at * step)) return false;
  if (cells[0] === "blank" && values[0] === 0 && step === 1) return numbers(next.cells)[0] === 0;
  const labelled = values.length > 2 || cells.includes("text");
  return (
    labelled &&
    step !== 0 &&
    Math.abs(step) <= 10 &&
    values.every(isYear) &&
    !numbers(next.cells).every(isYear)
  );
}

/** NumPy and gnuplot write the header as a comment. In "#, x, y" and "# of rooms" the sign is part of a name. */
function uncommented(row: Row, width: number, spaced: boolean): Row {
  if ((spaced || row.length > width) && !/\w/.test(row[0])) return row.slice(1);
  return [row[0].replace(/^\s*[#%/]+\s+(?!of )/, ""), ...row.slice(1)];
}

/** The last row of the header, and up to two above it that belong to it. */
function headerRows(lines: Line[], last: number): Row[] {
  let top = last;
  const { length } = lines[last].row;
  const belongs = (line?: Line) => line && !line.values && line.filled > 1 && line.row.length >= length;
  while (top > last - 2 && belongs(lines[top - 1])) top--;
  return lines.slice(top, last + 1).map(({ row }) => row.map((text) => text.trim()));
}

/** Each column's lowest name, passing over a row of units, and one that repeats itself below a full row of names. */
function namesOf(header: Row[]): string[] {
  const isUnits = (row: Row) => 2 * row.filter((text) => UNIT.test(text)).length > row.filter(Boolean).length;
  const repeats = (row: Row) => new Set(row.filter(Boolean)).size < row.filter(Boolean).length;
  const isFull = (row: Row) => row.every(Boolean) && !repeats(row);
  const rows = header.filter(
    (row, at) =>
      at === 0 || !((at === header.length - 1 && isUnits(row)) || (repeats(row) && isFull(header[at - 1]))),
  );
  // A name that a row lacks comes from above, as merged cells leave it.
  const nameAt = (at: number) => rows.findLast((row) => row[at])?.[at] ?? "";
  return (header.at(-1) ?? []).map((_, at) => withoutGuard(nameAt(at)).replace(/\s+/g, " "));
}

/** An apostrophe keeps a spreadsheet from running a name as a formula, and is no part of the name. */
export function withoutGuard(name: string): string {
  return name.replace(/^'(?=\s*[-=+@]|[\t\r])/, "");
}

/** Lines the names up with the columns, where there are more of the one than of the other. */
function fitNames(
  names: string[],
  data: Line[],
  numeric: boolean[],
  spaced: boolean,
  mayBeNumbered: boolean,
): string[] {
  if (names.length === 0) return names;
  if (spaced && names.length > numeric.length) {
    // In "area (m2)  price ($)" each bracket belongs to the name before it.
    names = names
      .join("\t")
      .replace(/\t(?=[([])/g, " ")
      .split("\t");
    if (names.length > Math.max(...data.map(({ row }) => row.length))) return [];
  }
  const surplus = numeric.lastIndexOf(true) + 1 - names.length;
  // R and pandas leave the column of row names out of the header.
  const labels = data.map(({ cells }) => cells[0]);
  const isIndex = labels.every((cell, at) => {
    const before = labels[at - 1];
    return isValue(cell) && !cell.under && (isValue(before) ? cell.value > before.value : cell.value <= 1);
  });
  const allLonger = data.every(({ row }) => filledLength(row) === names.length + 1);
  if (allLonger && ((isIndex && mayBeNumbered) || (surplus === 1 && !numeric[0]))) return ["", ...names];
  return spaced && surplus > 0 ? [] : names;
}
