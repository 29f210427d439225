import type { Text } from "../../locales/index.ts";
import type { Job } from "../../solver/job.ts";
import type { Table } from "../../table/types.ts";
import { formatCount } from "../numbers.ts";

/** Nobody reads further, and the rest are still counted. */
const LISTED = 100;
/** Keeps a slice to a small part of a frame. */
const ROWS_PER_SLICE = 20_000;

export interface LeftOut {
  readonly count: number;
  /** The first few, each with its reason. */
  readonly reasons: string[];
  /** How many of the other rows are held out. */
  readonly heldOut: number;
}

export const columnName = (text: Text, { columns }: Table, index: number): string =>
  columns[index].name || text.column(index + 1);

/** The rows that a gap would leave out of a fit of these columns, other than those on `omitted` lines. */
export function* findLeftOut(
  text: Text,
  table: Table,
  chosen: readonly number[],
  omitted: ReadonlySet<number>,
): Job<LeftOut> {
  const columns = chosen.map((index) => table.columns[index].values);
  const rows = columns[0].length;
  const reasons: string[] = [];
  const marked = table.roles?.heldOut ?? [];
  let [count, heldOut, next] = [0, 0, 0];
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_PER_SLICE === ROWS_PER_SLICE - 1) yield row / rows;
    const isHeldOut = marked[next] === row;
    if (isHeldOut) next++;
    if (omitted.size > 0 && omitted.has(table.lines[row])) continue;
    let gap = 0;
    while (gap < columns.length && !Number.isNaN(columns[gap][row])) gap++;
    if (gap === columns.length && isHeldOut) heldOut++;
    if (gap === columns.length || count++ >= LISTED) continue;
    const held = table.unread.find((cell) => cell.row === row && cell.column === chosen[gap])?.text;
    reasons.push(text.leftOutBecause(formatCount(row + 1), columnName(text, table, chosen[gap]), held));
  }
  return { count, reasons, heldOut };
}
