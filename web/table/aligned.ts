import type { Row } from "./rows.ts";

type Span = [start: number, end: number];

/** A full line of a table with spaces between its columns, by which a short line can be read. */
export interface Ruler {
  row: Row;
  line: string;
  /** A row with fewer cells lacks a value. */
  needed: number;
}

function spansOf(row: Row, line: string): Span[] {
  let end = 0;
  return row.map((cell) => {
    const start = line.indexOf(cell, end);
    end = start + cell.length;
    return [start, end];
  });
}

/**
 * Between spaces an empty cell cannot be seen. This puts each cell of a short row under the cell
 * of the ruler that it lines up with, and returns nothing unless they all line up.
 */
export function align(row: Row, line: string, ruler: Ruler): Row | undefined {
  // Without padding, cells line up by chance. A tab has no known width.
  if (!ruler.line.trimEnd().includes("  ") || /\t/.test(line + ruler.line)) return;
  const columns = spansOf(ruler.row, ruler.line);
  const aligned = columns.map(() => "");
  for (const [at, [start, end]] of spansOf(row, line).entries()) {
    const column = columns.findIndex(([left, right]) => left === start || right === end);
    if (column < 0 || aligned[column]) return;
    aligned[column] = row[at];
  }
  return aligned;
}
