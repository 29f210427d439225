import { dsvFormat } from "d3-dsv";
import { badLine, checkLimit, place } from "./error.ts";

import { countLines } from "./text.ts";
import type { Table } from "./types.ts";

export type Row = string[];

export interface Dialect {
  separator: Table["format"]["separator"];
  /** Rewrites lines so that single separators divide their cells. */
  tidy?: (lines: string) => string;
}

/** Replaces runs of blanks, outside quotes, by one tab. */
const blanksToTabs = (blanks: string) => {
  const gap = new RegExp(blanks, "g");
  const gapOrQuoted = new RegExp(`("[^"\\n]*")|${blanks}`, "g");
  return (lines: string) => {
    const tabbed = lines.includes('"')
      ? lines.replace(gapOrQuoted, (_, quoted?: string) => quoted ?? "\t")
      : lines.replace(gap, "\t");
    return tabbed.replace(/^\t|\t$/gm, "");
  };
};

/** Where two read a file equally well, the earlier wins. */
export const DIALECTS: Dialect[] = [
  { separator: "\t" },
  { separator: ";" },
  { separator: "|", tidy: (lines) => lines.replace(/^ *\||\| *$/gm, "") },
  { separator: "," },
  { separator: ",", tidy: (lines) => lines.replace(/[\uff0c\u3001]/g, ",") },
  { separator: ";", tidy: (lines) => lines.replaceAll("；", ";") },
  { separator: " ", tidy: blanksToTabs("[^\\S\\n]+") },
  // Aligned columns, whose cells may hold single spaces.
  { separator: " ", tidy: blanksToTabs("[^\\S\\n]{2,}|\\t") },
];

/** Put after a piece: it comes back as a row of its own unless a quote is still open. */
const END = "\0";
/** Twice what a cell of Excel can hold. A quote that stays open for longer is a stray one. */
const LONGEST_QUOTE = 2 ** 16;

/** Splits each piece into rows, one for each line, so that a row's position gives its line. */
export function* splitRows(pieces: string[], { separator, tidy }: Dialect): Generator<Row[], void, void> {
  const delimiter = separator === " " ? "\t" : separator;
  const format = dsvFormat(delimiter);
  const mendQuotes = quoteMender(delimiter);
  let open = "";
  let line = 1;
  for (const [index, piece] of pieces.entries()) {
    let text = open + (tidy ? tidy(piece) : piece);
    const quoted = text.includes('"');
    if (quoted) text = mendQuotes(text);

    let rows: Row[] = format.parseRows(quoted ? text + END : text);
    open = "";
    if (quoted) {
      const last = rows.pop() as Row;
      if (last.length > 1 || last[0] !== END) open = format.formatRow(last).slice(0, -`${END}"`.length);
      if (rows.length !== countLines(text)) rows = rows.flatMap(withItsLines);
    }
    yield rows;
    line += rows.length;
    if (open && (open.length > LONGEST_QUOTE || index === pieces.length - 1)) {
      throw badLine("unclosed-quote", place(line, open));
    }
  }
}

/** The parser expects a quote to open right after a separator and to close right before one. People are less tidy. */
function quoteMender(delimiter: string): (text: string) => string {
  const ends = `${delimiter}\\n`;
  const untidy = new RegExp(` "|[^${ends}]"[^${ends}"]`);
  const quotedCell = new RegExp(`(^|[${ends}]) *"([^"]*(?:""[^"]*)*)(?:"([^${ends}]*)|$)`, "g");
  const mend = (cell: string, start: string, inside: string, rest?: string) => {
    if (rest === undefined) return `${start}"${inside}`;
    // So long a cell is text, of which only the start is ever shown. Parsing all its quotes would stall the page.
    if (cell.length > LONGEST_QUOTE && !inside.includes("\n"))
      return `${start}"${(inside + rest).slice(0, 2000).replaceAll('"', '""')}"`;
    return `${start}"${inside}${rest.trimEnd().replaceAll('"', '""')}"`;
  };
  return (text) => {
    // A lone quote in a comment opens nothing.
    if (text.includes("# ")) text = text.replace(/^# [^"\n]*"[^"\n]*$/gm, "#");
    return text.length > 2 * LONGEST_QUOTE || untidy.test(text) ? text.replace(quotedCell, mend) : text;
  };
}

/** A row, and an empty one for each further line that its cells take up. */
function withItsLines(row: Row): Row[] {
  return [row, ...Array<Row>(countLines(row.join())).fill([""])];
}

/** The length of a row without its last, blank cells. */
export function filledLength(row: Row): number {
  return row.findLastIndex((cell) => cell.trim() !== "") + 1;
}

/** Comments, code fences and Excel's line that names the separator. */
export function isComment(row: Row): boolean {
  return /^\s*(#{1,2}(\s|$)|#!|\/\/|%(\s|$)|```|sep=)/.test(row[0]);
}

/** A line of dashes, as under a header in Markdown. A lone dash is a missing value. */
export function isRule(row: Row): boolean {
  if (!row.every((text) => /^[-=_:+|\s]*$/.test(text))) return false;
  return (row.length > 1 ? /[-=_]/ : /[-=_]{3}/).test(row.join(""));
}

/** Rows as columns. Short rows are filled with blanks. */
export function transpose(rows: Row[]): Row[] {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  checkLimit("values", width * rows.length);
  return Array.from({ length: width }, (_, at) => rows.map((row) => row[at] ?? ""));
}
