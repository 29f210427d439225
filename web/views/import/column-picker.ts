import { range } from "d3-array";
import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Text } from "../../locales/index.ts";
import type { Table } from "../../table/types.ts";
import { formatCell } from "../numbers.ts";
import { columnName } from "./left-out.ts";

const PREVIEW_ROWS = 5;
/** The chosen columns are always shown; of the rest, only these first ones. */
const PREVIEW_COLUMNS = 300;

export interface Choice {
  readonly x: readonly number[];
  readonly y: number;
}

/** The first rows of a table, with a box over each column for making it an x or the y. */
export function columnPicker(
  text: Text,
  table: Table,
  { x, y }: Choice,
  choose: (choice: Choice) => void,
): TemplateResult {
  const { columns } = table;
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

  return html`<div class="scroller" role="group" aria-label=${text.preview} tabindex="0"><table>
    <thead><tr>${shown.map((index) => {
      const name = columnName(text, table, index);
      return html`<th class=${role(index)}>
        <div>${name}</div>
        <label class="check"><input type="checkbox" aria-label="x: ${name}" ?disabled=${index === y}
          .checked=${live(x.includes(index))} @change=${toggleX(index)} />x</label>
        <label class="check"><input type="radio" name="y" aria-label="y: ${name}"
          .checked=${live(index === y)} @change=${pickY(index)} />y</label>
      </th>`;
    })}</tr></thead>
    <tbody>${range(Math.min(PREVIEW_ROWS, columns[0].values.length)).map(
      (row) =>
        html`<tr>${shown.map((index) => html`<td class=${role(index)}>${formatCell(columns[index].values[row], columns[index])}</td>`)}</tr>`,
    )}</tbody>
  </table></div>`;
}
