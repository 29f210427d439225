import { readCell } from "./cell.ts";
import { badLine, place } from "./error.ts";
import type { ListTable } from "./lists.ts";
import { isRule, transpose } from "./rows.ts";
import type { Place } from "./types.ts";

/** A name, then values from the first one on. */
const LABELLED =
  /^\|? {0,20}([\p{L}][^\t,;:=|\uff0c\uff1a]{0,40}?) {0,20}[\t,;:=| \uff0c\uff1a]\s{0,20}([-+\u2212$.]?\d.*?)\|?$/u;
/** A name that ends in a colon or an equals sign. */
const LISTED = /^[^\t,;]*[:=\uff1a]/;
/** One line of points, as the element's attribute has them: 1,2 2,4 3,7. */
const PAIRS = /^(?:[-\d.e]+,[-\d.e]+ +){2,}[-\d.e]+,[-\d.e]+$/;
const SPACES = / +/;
const SEPARATORS = ["\t", ";", "|", /, /, SPACES, /[,\uff0c\u3001]/];
/** With more lines, the text is more likely an ordinary table whose rows have names. */
const MOST_LINES = 4;
/** A title and a question, at most, above and below. */
const MOST_OTHER_LINES = 4;

/**
 * Textbooks print a table on its side: a line for x and a line for y. This stands such a table up, with tabs.
 * Returns nothing for any other text.
 */
export function uprightTable(pieces: string[], decimal?: string): ListTable | undefined {
  if (pieces.length !== 1) return;
  if (decimal !== "," && PAIRS.test(pieces[0].trim()))
    return {
      names: ["", ""],
      text: pieces[0].trim().replace(/ +/g, "\n").replaceAll(",", "\t"),
      skipped: [],
    };
  const lines = pieces[0]
    .split("\n")
    .map((text, at) => ({ line: at + 1, text: text.replace(/^ +| $/g, "") }))
    .filter(({ text }) => text.trim() && !isRule([text]));
  if (lines.length > MOST_LINES + MOST_OTHER_LINES) return;

  for (const separator of SEPARATORS) {
    const rows = lines.map(({ text }) => labelledRow(text, separator));
    const table = rows.filter((row) => row !== undefined);
    if (table.length < 2 || table.length > MOST_LINES) continue;
    const { length } = table[0];
    const others = lines.filter((_, at) => !rows[at]);
    // After a colon the values are plainly a list. Otherwise a line above may be the header of an ordinary table.
    const areLists = lines.every(({ text }, at) => !rows[at] || LISTED.test(text));
    const isProse = ({ text }: Place): boolean =>
      !LABELLED.test(text) &&
      (areLists || (separator !== SPACES && text.split(separator).filter(Boolean).length === 1));
    if (length <= table.length + 1 || !others.every(isProse)) continue;

    const odd = lines.find((_, at) => rows[at] && rows[at].length !== length);
    if (odd && areLists) throw badLine("uneven-lists", place(odd.line, odd.text));
    if (odd) continue;
    const [names, ...points] = transpose(table);
    const skipped = others.filter(({ text }) => /\d/.test(text)).map(({ line, text }) => place(line, text));
    return { names, text: points.map((point) => point.join("\t")).join("\n"), skipped };
  }
}

/** A name and then values, if that is what the line holds. */
function labelledRow(text: string, separator: string | RegExp): string[] | undefined {
  const [, name, rest] = LABELLED.exec(text) ?? [];
  // In a list, a last comma or full stop is punctuation. In a table it would be an empty cell.
  const values = (LISTED.test(text) ? rest?.replace(/[,\uff0c\u3002]$/, "") : rest)?.split(separator);
  return values?.every((value) => readCell(value) !== "text") ? [name, ...values] : undefined;
}
