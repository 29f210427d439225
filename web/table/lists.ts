import { tsvFormatRows } from "d3-dsv";
import type { Job } from "../solver/job.ts";
import { isValue, readCell } from "./cell.ts";
import { badLine, place } from "./error.ts";
import { transpose } from "./rows.ts";
import { countLines } from "./text.ts";
import type { Place } from "./types.ts";

/** A list of numbers, or a list of such lists, in source code. */
interface List {
  name: string;
  /** One row for a flat list. */
  rows: string[][];
  /** Where it opens in the code. */
  at: number;
  isTuple: boolean;
}

/** A bracket that opens on a number, at the start of a line or after a name, perhaps inside calls. */
const OPENS_LIST =
  /(?:^|[=:]|<-) {0,20}(?:[\w.]{1,30}\( ?){0,3}[[(][\s[(]{0,40}(?:[-+]?\.?\d|np\.|nan|None)/m;
const FLAT = "[[(][^[\\]()]*[\\])]";
const LIST = new RegExp(`[[(]\\s*(?:${FLAT}[\\s,]*)+[\\])]|${FLAT}`, "g");
const NAMES = /((?:[\p{L}_][\p{L}\w]*, ?)*[\p{L}_][\p{L}\w]*)["']?\]?\s*(?:=|:|<-)\s*(?:[\w.]+\(\s*)*$/u;
const LONGEST_CODE = 2 ** 20;

/**
 * Rewrites lists in Python, NumPy, R, MATLAB or JSON as a tab-separated table.
 * Returns nothing if the text is not such code.
 */
export function* listsAsTable(pieces: string[]): Job<{ text: string; skipped: Place[] } | undefined> {
  if (pieces.reduce((sum, piece) => sum + piece.length, 0) > LONGEST_CODE) return;
  const source = pieces.join("");
  if (!OPENS_LIST.test(source)) return;
  const code = source
    .replace(/(#|\/\/).*|^(?:In |Out) ?\[\d+\]:|^(?:>>>|\.\.\.) /gm, "")
    .replace(/np\.(?:float|int)\d+\(([^()]{0,40})\)|float\(['"](\w+)['"]\)/g, "$1$2")
    .replace(/: ?[\w.]{1,30}(?:\[\w{1,30}\])? =/g, " =")
    .replaceAll("，", ",");
  const placeOf = (at: number) =>
    place(countLines(code.slice(0, at)) + 1, code.slice(code.lastIndexOf("\n", at) + 1));
  const lists = yield* findLists(code, placeOf);
  if (!outweighsTheRest(lists, code)) return;

  const columns = toColumns(lists);
  const length = columns.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const kept = columns.filter(({ cells }) => cells.length === length);
  const others = columns.filter(({ cells }) => cells.length < length).slice(0, 20);
  // Beside two full lists, a shorter one is something else, such as the starting weights.
  if (kept.length < 2 && others.length > 0) throw badLine("uneven-lists", placeOf(others[0].at));
  yield 0;
  const rows = kept[0].cells.map((_, row) => kept.map(({ cells }) => cells[row]));
  if (kept.some(({ name }) => name)) rows.unshift(kept.map(({ name }) => name));
  yield 0;
  return { text: tsvFormatRows(rows), skipped: [...new Set(others.map(({ at }) => at))].map(placeOf) };
}

function* findLists(code: string, placeOf: (at: number) => Place): Job<List[]> {
  const lists: List[] = [];
  let names: string[] = [];
  let seen = 0;
  for (const { 0: text, index: at } of code.matchAll(LIST)) {
    if (seen++ % 100 === 0) yield 0;
    const end = at + text.length;
    let before = code.slice(Math.max(0, at - 80), at);
    const follows = /[\w\])]$/.test(before) && !/\bc$/.test(before);
    const inner = text.slice(1, -1).match(new RegExp(FLAT, "g"));
    // After a name, brackets are an index or a call. Only square ones inside a call hold data.
    if (follows && !(text[0] === "(" && inner?.[0][0] === "[")) continue;
    const isTuple = text[0] === "(" && !inner;
    if (isTuple && /\([^)\n]*$/.test(before)) continue;
    before = follows ? `${before}(` : before.replace(/\bc$/, "");

    const after = code.slice(end, end + 80);
    const groups = follows ? (inner as string[]).map((flat) => [flat]) : [inner ?? text.split(";")];
    for (const [index, group] of groups.entries()) {
      let rows = group.map(cellsOf).filter((row) => row.length > 0);
      const cells = rows.flat().slice(0, 100).map(readCell);
      if (2 * cells.filter((cell) => cell !== "text").length <= cells.length || !cells.some(isValue))
        continue;
      if (/^\)*(?:\.\w+(?:\([^()]*\))?)* *[-+*/] *[\w.(]/.test(after))
        throw badLine("computed-list", placeOf(at));
      if (rows.length > 1 && /^\)*\.T\b/.test(after)) rows = transpose(rows);
      // In "x, y = [...], [...]" the names wait for their lists.
      if (index === 0) names = NAMES.exec(before)?.[1].split(/, ?/) ?? names;
      lists.push({ name: names.shift() ?? "", rows, at, isTuple });
    }
  }
  return lists;
}

function cellsOf(list: string): string[] {
  const items = list.replace(/[[\]()'"]|\bnp\.|\bmath\./g, "").trim();
  return items
    .split(items.includes(",") ? "," : /\s+/)
    .map((item) => item.trim().replace(/(\d)_(?=\d)/g, "$1"))
    .filter(Boolean);
}

/** A table may have a list in its title or in its cells; then most of its lines still hold numbers of their own. */
function outweighsTheRest(lists: List[], code: string): boolean {
  const inLists = lists.reduce((sum, { rows }) => sum + rows.flat().length, 0);
  const plainLines = code
    .replace(LIST, "")
    .split("\n")
    .filter((line) => /\d/.test(line) && !/[=({]|<-/.test(line));
  return inLists > 1 && inLists > 3 * plainLines.length;
}

function toColumns(lists: List[]): { name: string; cells: string[]; at: number }[] {
  // Loose points: (1, 2) (3, 5), or [1, 2] [3, 5] [4, 7].
  const isPoint = ({ name, rows, isTuple }: List) =>
    !name && rows.length === 1 && rows[0].length < (isTuple ? 4 : 3) && (isTuple || lists.length > 2);
  if (lists.length > 1 && lists.every(isPoint))
    lists = [{ ...lists[0], rows: lists.map(({ rows }) => rows[0]) }];

  return lists.flatMap(({ name, rows, at }) => {
    // The rows of a matrix are points, except in [[x, ...], [y, ...]].
    const lying = rows.length === 1 || (lists.length === 1 && rows.length === 2 && rows[0].length > 2);
    const columns = lying ? rows : transpose(rows);
    return columns.map((cells, index) => ({
      name: name && columns.length > 1 ? `${name}${index + 1}` : name,
      cells,
      at,
    }));
  });
}
