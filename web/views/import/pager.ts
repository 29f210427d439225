import { html, nothing } from "lit";
import type { Text } from "../../locales/index.ts";
import { iconButton } from "../icons.ts";
import { formatCount } from "../numbers.ts";
import type { Content } from "../view.ts";
import { PAGE_ROWS } from "./grid.ts";

/** The way to any row of a table that has more than a page of them. */
export function pager(text: Text, rows: number, first: number, show: (first: number) => void): Content {
  if (rows <= PAGE_ROWS) return nothing;
  const hasMore = first + PAGE_ROWS < rows;
  const type = (event: Event): void => {
    const row = Number((event.target as HTMLInputElement).value);
    if (Number.isInteger(row) && row > 0) show(row - 1);
  };
  return html`<div class="row pager">
    ${iconButton("back", text.paging.back, () => show(Math.max(0, first - PAGE_ROWS)), first > 0)}
    <input type="text" inputmode="numeric" autocomplete="off" aria-label=${text.paging.first}
      .value=${String(first + 1)} @input=${type} />
    <span>/ ${formatCount(rows)}</span>
    ${iconButton("forward", text.paging.forward, () => show(first + PAGE_ROWS), hasMore)}
    ${iconButton("end", text.paging.end, () => show(rows - PAGE_ROWS), hasMore)}
  </div>`;
}
