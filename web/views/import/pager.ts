import { html, nothing } from "lit";
import type { Text } from "../../locales/index.ts";
import { parseNumber } from "../../table/number.ts";
import { errorLine } from "../controls/inputs.ts";
import { textBox } from "../controls/text-box.ts";
import { iconButton } from "../icons.ts";
import { formatCount } from "../numbers.ts";
import type { Content } from "../view.ts";
import { PAGE_ROWS } from "./grid.ts";

interface Paging {
  readonly rows: number;
  /** The first row shown, from 0. */
  readonly first: number;
  /** What was last given to `refuse`. */
  readonly badRow: string | null;
  show(first: number): void;
  refuse(typed: string | null): void;
}

/** The way to any row of a table that has more than a page of them. */
export function pager(text: Text, { rows, first, badRow, show, refuse }: Paging): Content {
  if (rows <= PAGE_ROWS) return nothing;
  const hasMore = first + PAGE_ROWS < rows;
  const commit = (typed: string): void => {
    const row = parseNumber(typed, true);
    if (Number.isInteger(row) && row > 0) show(row - 1);
    else refuse(typed);
  };
  const refused =
    badRow === null ? undefined : { typed: badRow, errorId: "pager-error", dismiss: () => refuse(null) };
  return html`<div class="row pager">
    ${errorLine(refused ? text.paging.notARow(refused.typed) : null, "pager-error")}
    ${iconButton("back", text.paging.back, () => show(Math.max(0, first - PAGE_ROWS)), first > 0)}
    ${textBox({ label: text.paging.first, value: String(first + 1), inputMode: "decimal", refused, commit })}
    <span>/ ${formatCount(rows)}</span>
    ${iconButton("forward", text.paging.forward, () => show(first + PAGE_ROWS), hasMore)}
    ${iconButton("end", text.paging.end, () => show(rows - PAGE_ROWS), hasMore)}
  </div>`;
}
