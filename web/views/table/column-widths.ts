import { max } from "d3-array";
import type { Text } from "../../locales/index.ts";
import { columnsOf } from "../../scene/data.ts";
import type { Data } from "../../scene/scene.ts";
import { formatCell, formatCount } from "../numbers.ts";

/** In digits. A column is never too narrow to type in, or for a word of its heading. */
const NARROWEST = 6;
const NARROWEST_ROW_NUMBER = 3;

/** A Chinese character is wider than a digit, and a Latin letter narrower. */
const digitsIn = (words: string): number =>
  [...words].reduce((sum, each) => sum + (each > "\u2e7f" ? 1.6 : 0.75), 0);

/** The style that makes each column wide enough for these rows. A text box cannot size itself to its text. */
export function columnWidths(data: Data, rows: readonly number[], text: Text): string {
  const tracks = columnsOf(data).map((values, column) => {
    const longest = max(
      rows,
      (row) => formatCell(values[row], data.labels[column]).length || digitsIn(text.gapCell),
    );
    const least = `calc(${Math.max(NARROWEST, longest ?? 0)} * var(--digit) + 10px)`;
    return `minmax(${least}, max(${least}, 12em))`;
  });
  const rowDigits = Math.max(NARROWEST_ROW_NUMBER, formatCount(data.y.length).length);
  return `--widths: ${tracks.join(" ")}; --row-digits: ${rowDigits}`;
}
