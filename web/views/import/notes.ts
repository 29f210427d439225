/** What the preview says below the rows: all that the reader left out or was not sure of. */
import { html, nothing } from "lit";
import type { Text } from "../../locales/index.ts";
import { MOST_LISTED } from "../../table/limits.ts";
import type { Place, Table } from "../../table/types.ts";
import { checkbox } from "../controls/inputs.ts";
import { formatCount } from "../numbers.ts";
import type { Content } from "../view.ts";
import type { LeftOut } from "./left-out.ts";
import type { RowChoice } from "./row-choice.ts";

export function notes(
  text: Text,
  table: Table,
  gaps: LeftOut | null,
  rows: RowChoice,
  change: (rows: RowChoice) => void,
): Content {
  const { textColumns, doubtful, format } = table;
  const words = ({ line, text: held }: Place): string => text.lineHolds(line, held);
  const box = (place: Place, use: () => RowChoice): Content =>
    checkbox(words(place), rows.uses(table, place.line), (used) =>
      change(used ? use() : rows.withUse(place.line, false)),
    );
  // A line that was put back keeps its place in the list.
  const byLine = new Map([...table.skipped, ...rows.restored].map((place) => [place.line, place]));
  const skipped = [...byLine.values()].sort((a, b) => a.line - b.line);
  const count = ({ length }: Place[]): string => formatCount(length) + (length >= MOST_LISTED ? "+" : "");

  return [
    listing(
      text.linesDoubtful(count(doubtful)),
      doubtful.map((place) => box(place, () => rows.withUse(place.line, true))),
    ),
    format.points === "lists"
      ? listing(text.codeSkipped(count(skipped)), skipped.map(words))
      : listing(
          text.linesSkipped(count(skipped)),
          skipped.map((place) => box(place, () => rows.withRestored(place))),
        ),
    listing(text.rowsLeftOut(formatCount(gaps?.count ?? 0)), gaps?.reasons ?? [], false),
    textColumns.length
      ? html`<p class="note">${text.textColumns(
          textColumns
            .slice(0, 20)
            .map((name) => name || text.unnamed)
            .join(text.comma),
        )}</p>`
      : nothing,
  ];
}

function listing(summary: string, items: Content[], open = true): Content {
  if (!items.length) return nothing;
  return html`<details ?open=${open}>
    <summary>${summary}</summary>
    <ul class="scroller reasons" tabindex="0">${items.map((item) => html`<li>${item}</li>`)}</ul>
  </details>`;
}
