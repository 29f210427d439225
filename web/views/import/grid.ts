import { range } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Text } from "../../locales/index.ts";
import type { Table } from "../../table/types.ts";
import { formatCell, formatCount } from "../numbers.ts";
import { columnName } from "./left-out.ts";

/** Enough to judge a file by, and few enough to render on every change. */
export const PAGE_ROWS = 20;
/** The chosen columns are always shown; of the rest, only these first ones. */
const PREVIEW_COLUMNS = 300;

export interface Choice {
  readonly x: readonly number[];
  readonly y: number;
}

export interface Grid {
  readonly table: Table;
  readonly firstRow: number;
  readonly choice: Choice;
  /** Lines that the reader has left out. */
  readonly omitted: ReadonlySet<number>;
  choose(choice: Choice): void;
  use(line: number, used: boolean): void;
}

/** A page of rows, with a box over each column for making it an x or the y, and one beside each row for using it. */
export function grid(text: Text, { table, firstRow, choice, omitted, choose, use }: Grid): TemplateResult {
  const { columns, lines } = table;
  const { x, y } = choice;
  const shown = [...new Set([...range(Math.min(columns.length, PREVIEW_COLUMNS)), ...x, y])];
  const toggleX = (index: number) => (): void =>
    choose({
      y,
      x: x.includes(index) ? x.filter((other) => other !== index) : [...x, index].sort((a, b) => a - b),
    });
  // Making the only x the y swaps the two.
  const pickY = (index: number) => (): void =>
    choose({ y: index, x: x.length === 1 && x[0] === index ? [y] : x.filter((other) => other !== index) });
  const role = (index: number): string => (index === y || x.includes(index) ? "selected" : "");

  const rows = range(firstRow, Math.min(firstRow + PAGE_ROWS, lines.length));
  const unread = table.unread.filter(({ row }) => row >= firstRow && row < firstRow + PAGE_ROWS);

  const heading = (index: number): TemplateResult => {
    const name = columnName(text, table, index);
    const { unit } = columns[index];
    return html`<th scope="col" class=${role(index)}>
      <div>${name}${unit ? html` <span class="unit">(${unit})</span>` : nothing}</div>
      <label class="check"><input type="checkbox" aria-label="x: ${name}" ?disabled=${index === y}
        .checked=${live(x.includes(index))} @change=${toggleX(index)} />x</label>
      <label class="check"><input type="radio" name="y" aria-label="y: ${name}"
        .checked=${live(index === y)} @change=${pickY(index)} />y</label>
    </th>`;
  };
  const cell = (row: number, index: number): TemplateResult => {
    const value = formatCell(columns[index].values[row], columns[index]);
    const held = value ? undefined : unread.find((each) => each.row === row && each.column === index)?.text;
    return html`<td class=${role(index)}>${held ? html`<s class="unread">${held}</s>` : value}</td>`;
  };
  const line = (row: number): TemplateResult => {
    const used = !omitted.has(lines[row]);
    const number = formatCount(row + 1);
    return html`<tr class=${used ? "" : "omitted"}>
      <th scope="row"><label class="check"><input type="checkbox" aria-label=${text.useRow(number)}
        .checked=${live(used)} @change=${(): void => use(lines[row], !used)} />${number}</label></th>
      ${shown.map((index) => cell(row, index))}
    </tr>`;
  };

  return html`<div class="scroller rows" role="group" aria-label=${text.preview} tabindex="0"><table>
    <thead><tr><th scope="col">${text.rowHeading}</th>${shown.map(heading)}</tr></thead>
    <tbody>${rows.map(line)}</tbody>
  </table></div>`;
}
