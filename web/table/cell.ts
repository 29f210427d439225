import { readDate, readIsoDate } from "./date.ts";
import { readNumber, readPlainNumber } from "./number.ts";
import { toAscii, type Value } from "./value.ts";

/** "missing" is a marker such as NA, which unlike "text" does not count against a column of numbers. */
export type Cell = Value | "blank" | "missing" | "text";

const MISSING =
  /^(?:\p{Sc}? *[-.?/*_:\u2026]+|n[./]?[ad]\.?|<na>|nat|null|none|nil|missing|unknown|\\N|[-+]?(?:nan|inf|infinity|\u221e)|#[A-Z/0]+[!?]|#n\/a|#{3,}|\u65e0|\u6682\u65e0|\u7f3a\u5931?|\u672a\u77e5)$/iu;
/** No number or date is longer, and the bound keeps every pattern quick. */
const LONGEST_VALUE = 400;

export function readCell(text: string): Cell {
  return text === "" ? "blank" : (readPlainNumber(text) ?? readIsoDate(text) ?? readUntidyCell(text));
}

function readUntidyCell(untidy: string): Cell {
  if (untidy.length > LONGEST_VALUE) return untidy.trim() ? "text" : "blank";
  let text = toAscii(untidy);
  // Spreadsheets keep a number as text by writing ="12" or '12.
  if (text[0] === "=" || text[0] === "'") text = text.replace(/^="(.*)"$|^'([^']*)'?$/, "$1$2");
  if (text === "") return "blank";
  if (!/\d/.test(text) || text[0] === "#") return MISSING.test(text) ? "missing" : "text";
  return readPlainNumber(text) ?? readNumber(text) ?? readDate(text) ?? "text";
}

/** `readCell`, with one more marker of a missing value. A marker that is a number matches -200 and -200.0 alike. */
export function cellReader(missing?: string): (text: string) => Cell {
  const marker = missing?.trim();
  if (!marker) return readCell;
  const marked = readCell(marker);
  if (!isValue(marked)) return (text) => (text.trim() === marker ? "missing" : readCell(text));
  return (text) => {
    const cell = readCell(text);
    return isValue(cell) && cell.kind === marked.kind && cell.value === marked.value ? "missing" : cell;
  };
}

export function isValue(cell: Cell | undefined): cell is Value {
  return typeof cell === "object";
}
