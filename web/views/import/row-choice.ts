import { bisectLeft } from "d3-array";
import type { Place, Table } from "../../table/types.ts";

/** The lines that a reader has put back or left out. They are known by line, which outlasts reading the file again. */
export class RowChoice {
  constructor(
    readonly restored: readonly Place[] = [],
    readonly omitted: ReadonlySet<number> = new Set(),
  ) {}

  /** Whether a line is a row of the table, or will be, and has not been left out. */
  uses(table: Table, line: number): boolean {
    return (
      !this.omitted.has(line) && (rowOn(table, line) >= 0 || this.restored.some((at) => at.line === line))
    );
  }

  withUse(line: number, used: boolean): RowChoice {
    const others = [...this.omitted].filter((other) => other !== line);
    return new RowChoice(this.restored, new Set(used ? others : [...others, line]));
  }

  withRestored(place: Place): RowChoice {
    const restored = this.restored.some(({ line }) => line === place.line)
      ? this.restored
      : [...this.restored, place];
    return new RowChoice(restored, this.omitted).withUse(place.line, true);
  }

  /** In rising order. */
  omittedRows(table: Table): number[] {
    const rows = [...this.omitted].map((line) => rowOn(table, line));
    return rows.filter((row) => row >= 0).sort((a, b) => a - b);
  }
}

function rowOn({ lines }: Table, line: number): number {
  const row = bisectLeft(lines, line);
  return lines[row] === line ? row : -1;
}
