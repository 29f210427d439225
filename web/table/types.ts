/** Choices that the reader otherwise makes from the file itself. */
export interface ReadOptions {
  /** Any label that TextDecoder knows. */
  encoding?: string;
  /** The reader's language, such as "zh-CN": a hint at the encoding of a file that is not Unicode. */
  language?: string;
  separator?: "," | ";" | "\t" | " " | "|";
  /** For numbers such as 1,234. One that can be read only one way is read that way. */
  decimal?: "." | ",";
  /** For dates such as 03/04/2024. */
  dateOrder?: "day-first" | "month-first";
  /** A further marker of a missing value, such as "-200". */
  missing?: string;
  /** Whether the first row holds the columns' names. */
  header?: boolean;
  /** Lines to read as rows, whatever they look like. */
  keep?: readonly number[];
}

export interface Column {
  /** "" where the file has no header. */
  name: string;
  /** NaN for a gap. Dates are days since 1970-01-01 UTC. */
  values: Float64Array;
  kind: "number" | "date";
  /** The mark that was taken off the numbers, such as "%", "$" or "kg", if there was one. */
  unit?: string;
}

export interface Table {
  /** The numeric columns, all of one length. */
  columns: Column[];
  /** Names of the columns left out for holding text. */
  textColumns: string[];
  /** The line of each row. Where the points are lists, the number of each point. */
  lines: Float64Array;
  /** What the file was read with, whether given or found. */
  format: Required<Pick<ReadOptions, "encoding" | "separator" | "decimal" | "header">> & {
    /** Whether a point is a line, or one item from each of some lists. `header` and `keep` do not apply to lists. */
    points: "lines" | "lists";
  };
  /** Cells that held something and became gaps, such as "NA" or "?": the first 1,000 of each column. */
  unread: { column: number; row: number; text: string }[];
  /** Lines that were left out, such as totals and footnotes: the first 1,000. `keep` puts one back. */
  skipped: Place[];
  /** Lines that were read as rows, but may be totals or averages: the first 1,000. */
  doubtful: Place[];
  /** Set where the file itself says how it is fitted, as the page's own export does. */
  roles?: { x: number[]; y: number; heldOut: number[] };
}

/** Something in the file, and its line, counted from 1. */
export interface Place {
  line: number;
  text: string;
}
