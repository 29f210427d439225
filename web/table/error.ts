import { TABLE_LIMITS } from "./limits.ts";
import type { Place } from "./types.ts";

/** Why the reader refused, as data, so that the page can say it in the reader's language. */
export type TableFault =
  /** A workbook or some other file that is not delimited text. */
  | { code: "not-text"; workbook: boolean }
  | { code: "no-numbers" }
  /** `line` is counted in characters, and also bounds code that holds lists. */
  | { code: "too-large"; what: keyof typeof TABLE_LIMITS; limit: number }
  /** Also a wrong `source`, or a detected encoding that TextDecoder lacks. An unknown option comes with the `known` ones. */
  | { code: "bad-option"; field: string; value: string; known?: string[] }
  /** The `decimal` option answers it. */
  | ({ code: "ambiguous-number" } & Place)
  /** The `dateOrder` option answers it. */
  | ({ code: "ambiguous-date" } & Place)
  | ({ code: "bad-line"; reason: keyof typeof BAD_LINES } & Place);

const BAD_LINES = {
  "extra-cells":
    "has more cells than the table has columns. Put quotes around cells that hold the separator, or choose another separator.",
  "split-number":
    "seems to have commas both inside and between numbers. Take out those inside, or choose the comma as the separator to split at every one.",
  "unclosed-quote": "opens a quote that is never closed. Close it or remove it.",
  "second-table": "starts a second table. Keep one table in a file.",
  "uneven-lists": "has a list of another length than the rest. Give each list one value for each point.",
  "computed-list": "calculates with a list. Print the result and paste that.",
  "unread-code":
    "is code whose values are not written out, and code is never run. Print the values and paste them as a list.",
};

const SETTINGS: Record<string, string | undefined> = { decimal: "decimal mark", dateOrder: "date order" };

const COUNTED = {
  bytes: "bytes",
  rows: "rows",
  values: "values",
  columns: "columns",
  line: "characters in one line or in pasted lists",
};

/** In words for a reader of the page, who has no options to set. */
export function describeTableFault(fault: TableFault): string {
  switch (fault.code) {
    case "not-text":
      return fault.workbook
        ? "This is a workbook or an archive. Save the sheet as CSV, or copy its cells and paste them."
        : "This is not a text table. Export the data as CSV; if it is text, choose its encoding.";
    case "no-numbers":
      return "No column of numbers was found. Give one point to a line, such as 1.5, 3.2, or check the separator.";
    case "too-large":
      return `The limit is ${fault.limit.toLocaleString("en")} ${COUNTED[fault.what]}, and this has more. Use a part of the data.`;
    case "bad-option":
      return `"${fault.value}" cannot be used as the ${SETTINGS[fault.field] ?? fault.field}. Choose another, or save the file as UTF-8 CSV.`;
    case "ambiguous-number":
      return `Line ${fault.line}: "${fault.text}" is ambiguous, as its mark may or may not start the decimals. Choose the decimal mark.`;
    case "ambiguous-date":
      return `Line ${fault.line}: the date "${fault.text}" is ambiguous. Choose the order of day and month.`;
    case "bad-line":
      return `Line ${fault.line} (${fault.text}) ${BAD_LINES[fault.reason]}`;
  }
}

/** In words for a programmer, naming the argument or the option. */
function describeForCaller(fault: TableFault): string {
  const words = describeTableFault(fault);
  if (fault.code === "ambiguous-number") return `${words} Set decimal to "." or ",".`;
  if (fault.code === "ambiguous-date") return `${words} Set dateOrder to "day-first" or "month-first".`;
  if (fault.code !== "bad-option") return words;
  const { field, value, known } = fault;
  if (known) return `"${field}" is not an option. The options are ${known.join(", ")}.`;
  if (field === "source")
    return `source must be a string, a Blob, a Uint8Array or an ArrayBuffer, not ${value}.`;
  if (field === "options") return `options must be an object, not ${value}.`;
  return `"${value}" cannot be used as ${field}.`;
}

export class TableError extends Error {
  override readonly name = "TableError";
  readonly code: TableFault["code"];
  readonly fault: TableFault;

  constructor(fault: TableFault) {
    super(describeForCaller(fault));
    this.code = fault.code;
    this.fault = fault;
  }
}

/** A place, cut short enough to show. */
export function place(line: number, text: string): Place {
  const shown = text.trim().split("\n", 1)[0];
  return { line, text: shown.length > 80 ? `${shown.slice(0, 80)}…` : shown };
}

export function badLine(reason: keyof typeof BAD_LINES, at: Place): TableError {
  return new TableError({ code: "bad-line", reason, ...at });
}

export function checkLimit(what: keyof typeof TABLE_LIMITS, count: number): void {
  const limit = TABLE_LIMITS[what];
  if (count > limit) throw new TableError({ code: "too-large", what, limit });
}

export function checkTableSize(rows: number, columns: number): void {
  checkLimit("rows", rows);
  checkLimit("values", rows * columns);
}

/** Refuses a file by its size alone, before any of it is read. */
export function checkFileSize(bytes: number): void {
  checkLimit("bytes", bytes);
}
