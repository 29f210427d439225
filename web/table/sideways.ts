import { readCell } from "./cell.ts";
import type { ListTable } from "./lists.ts";
import { isRule, transpose } from "./rows.ts";

/** A name, then values from the first one on. */
const LABELLED =
  /^\|? {0,20}([\p{L}][^\t,;:=|\uff0c\uff1a]{0,40}?) {0,20}[\t,;:=| \uff0c\uff1a]\s{0,20}([-+\u2212$.]?\d.*?)\|?$/u;
/** One line of points, as the element's attribute has them: 1,2 2,4 3,7. */
const PAIRS = /^(?:[-\d.e]+,[-\d.e]+ +){2,}[-\d.e]+,[-\d.e]+$/;
const SEPARATORS = ["\t", ";", "|", /, /, / +/, /[,\uff0c]/];
const MOST_LINES = 4;

/**
 * Textbooks print a table on its side: a line for x and a line for y. This stands such a table up, with tabs.
 * Returns nothing for any other text.
 */
export function uprightTable(pieces: string[], decimal?: string): ListTable | undefined {
  if (pieces.length !== 1) return;
  if (decimal !== "," && PAIRS.test(pieces[0].trim()))
    return { names: ["", ""], text: pieces[0].trim().replace(/ +/g, "\n").replaceAll(",", "\t") };
  const lines = pieces[0].split("\n").filter((line) => line.trim() && !isRule([line]));
  if (lines.length < 2 || lines.length > MOST_LINES) return;
  const parts = lines.map((line) => LABELLED.exec(line.replace(/^ +| $/g, "")));
  if (!parts.every((part) => part !== null)) return;

  for (const separator of SEPARATORS) {
    const rows = parts.map(([, name, values]) => [name, ...values.split(separator)]);
    const fits = (row: string[]) =>
      row.length === rows[0].length && row.length > rows.length + 1 && row.slice(1).every(isValueOrGap);
    if (!rows.every(fits)) continue;
    const [names, ...points] = transpose(rows);
    return { names, text: points.map((point) => point.join("\t")).join("\n") };
  }
}

function isValueOrGap(text: string): boolean {
  return readCell(text) !== "text";
}
