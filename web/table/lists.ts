import type { Job } from "../solver/job.ts";
import { isValue, readCell } from "./cell.ts";
import { badLine, checkLimit, place } from "./error.ts";
import { TABLE_LIMITS } from "./limits.ts";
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
  /** The code goes on to calculate with it, so these are not the values meant. */
  isComputed: boolean;
}

type ListColumn = List & { cells: string[] };

/** A bracket that opens on a number, at the start of a line or after a name, perhaps inside calls. */
const OPENS_LIST =
  /(?:^|[=:]|<-) {0,20}(?:[\w.]{1,30}\( ?){0,3}c?[[(][\s[(]{0,40}(?:[-+]?\.?\d|np\.|nan|None)/m;
const FLAT = "[[(][^[\\]()]*[\\])]";
const LIST = new RegExp(`[[(]\\s*(?:${FLAT}[\\s,]*)+[\\])]|${FLAT}`, "g");
const NAMES = /((?:[\p{L}_][\p{L}\w]*, ?)*[\p{L}_][\p{L}\w]*)["']?\]?\s*(?:=|:|<-)\s*(?:[\w.]+\(\s*)*$/u;

/** Characters on each side of a list that tell what it is. */
const CONTEXT = 80;
const IN_QUOTED_CELL = /[,;\t]"[^"\n]*$/;
const KEEPS_VALUES =
  /array$|tensor$|^(?:mat|matrix|series|constant|list|tuple|zip|float\d*|plot|scatter|print)$/i;
const COMPUTED_BEFORE = /(?:[+*/]|(?<!<)-) *(?:[\w.]+\( *)*$/;
const COMPUTED_AFTER =
  /^(?:, *dtype=[\w.]+)?\)*(?:\.\w+(?:\([^()]*\))?)*(?: *[-+*/]+ *[\w.([]|\[-?\d*:-?[\d:])/;

/**
 * Rewrites lists in Python, NumPy, R, MATLAB or JSON as a tab-separated table.
 * Returns nothing if the text is not such code.
 */
export function* listsAsTable(pieces: string[]): Job<{ text: string; skipped: Place[] } | undefined> {
  if (!OPENS_LIST.test(pieces[0] ?? "")) return;
  const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
  // Code that is too long is judged by its start. The brackets close a list that is cut short.
  const source = `${size > TABLE_LIMITS.line ? pieces[0] : pieces.join("")}]]`;
  const code = source
    .replace(/(#|\/\/).*|^(?:In |Out) ?\[\d+\]:|^(?:>>>|\.\.\.) /gm, "")
    .replace(/np\.(?:float|int)\d+\(([^()]{0,40})\)|float\(['"](\w+)['"]\)/g, "$1$2")
    .replace(/: ?[\w.]{1,30}(?:\[\w{1,30}\])? =/g, " =")
    .replaceAll("，", ",");
  const placeOf = (at: number) =>
    place(countLines(code.slice(0, at)) + 1, code.slice(code.lastIndexOf("\n", at) + 1));
  yield 0;
  const lists = yield* findLists(code);
  if (!outweighsTheRest(lists, code)) return;
  checkLimit("line", size);
  yield 0;

  const columns = toColumns(lists);
  const length = commonLength(columns);
  const kept = columns.filter(({ cells }) => cells.length === length);
  const others = columns.filter(({ cells }) => cells.length !== length).slice(0, 20);
  const computed = kept.find(({ isComputed }) => isComputed);
  if (computed) throw badLine("computed-list", placeOf(computed.at));
  if (kept.length < 2 && others.length > 0) throw badLine("uneven-lists", placeOf(others[0].at));
  yield 0;
  let text = kept.some(({ name }) => name) ? `${kept.map(({ name }) => name).join("\t")}\n` : "";
  for (let row = 0; row < length; row++) {
    text += `${kept.map(({ cells }) => cells[row]).join("\t")}\n`;
    if (row % 1000 === 0) yield 0;
  }
  return { text, skipped: [...new Set(others.map(({ at }) => at))].map(placeOf) };
}

function* findLists(code: string): Job<List[]> {
  const lists: List[] = [];
  let names: string[] = [];
  let seen = 0;
  for (const { 0: text, index: at } of code.matchAll(LIST)) {
    if (seen++ % 100 === 0 || text.length > 1000) yield 0;
    // R's c(1, 2) is a list, not a call.
    const lead = code.slice(Math.max(0, at - CONTEXT), at);
    const isVector = /\bc$/.test(lead);
    const isApplied = !isVector && /[\w\])]$/.test(lead);
    const before = isVector ? lead.slice(0, -1) : isApplied ? `${lead}(` : lead;
    const after = code.slice(at + text.length, at + text.length + CONTEXT);
    const inner = text.slice(1, -1).match(new RegExp(FLAT, "g"));
    const isTuple = text[0] === "(" && !inner && !isVector;
    const isIndexOrCall = isApplied && !(text[0] === "(" && inner?.[0][0] === "[");
    const isArgument = isTuple && /\([^)\n]*$/.test(before);
    if (isIndexOrCall || isArgument || IN_QUOTED_CELL.test(before)) continue;

    const call = /(\w+)\(\s*$/.exec(before)?.[1];
    const isComputed =
      COMPUTED_BEFORE.test(before) || COMPUTED_AFTER.test(after) || !KEEPS_VALUES.test(call ?? "array");
    // In "x, y = [...], [...]" the names wait for their lists.
    names = NAMES.exec(before)?.[1].split(/, ?/) ?? names;
    // The lists inside a call are its arguments; inside another list, they are its rows.
    for (const group of inner && isApplied ? inner.map((flat) => [flat]) : [inner ?? text.split(";")]) {
      const name = names.shift() ?? "";
      let rows = group.map(cellsOf).filter((row) => row.length > 0);
      if (rows.length > 1 && /^\)*\.T\b/.test(after)) rows = transpose(rows);
      if (holdsNumbers(rows)) lists.push({ name, rows, at, isTuple, isComputed });
    }
  }
  return lists;
}

function holdsNumbers(rows: string[][]): boolean {
  const cells = rows.slice(0, 10).flatMap((row) => row.slice(0, 100).map(readCell));
  return cells.some(isValue) && 2 * cells.filter((cell) => cell === "text").length < cells.length;
}

/** The length that lists of points share. Lists of other lengths are something else, such as starting weights. */
function commonLength(columns: ListColumn[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of columns) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const weight = ([length, count]: [number, number]) => (count - 1) * length;
  return [...counts].sort((a, b) => weight(b) - weight(a) || b[0] - a[0])[0][0];
}

function cellsOf(list: string): string[] {
  const items = list
    .replace(/[[\]()'"]|\bnp\.|\bmath\.|_(?=\d{3})/g, "")
    .replace(/\s+/g, " ")
    .trim();
  return items.split(items.includes(",") ? / ?, ?/ : " ").filter(Boolean);
}

/** A table may have a list in its title or in its cells; then most of its lines still hold numbers of their own. */
function outweighsTheRest(lists: List[], code: string): boolean {
  const inLists = lists.reduce((sum, { rows }) => sum + rows.length * rows[0].length, 0);
  const plainLines = code
    .replace(LIST, "")
    .split("\n")
    .filter((line) => /\d/.test(line) && !/[=({]|<-/.test(line));
  return inLists > 1 && inLists > 3 * plainLines.length;
}

function toColumns(lists: List[]): ListColumn[] {
  // Loose points: (1, 2) (3, 5), or [1, 2] [3, 5] [4, 7].
  const isPoint = ({ name, rows, isTuple }: List) =>
    !name && rows.length === 1 && rows[0].length < (isTuple ? 4 : 3) && (isTuple || lists.length > 2);
  if (lists.length > 1 && lists.every(isPoint))
    lists = [{ ...lists[0], rows: lists.map(({ rows }) => rows[0]) }];

  return lists.flatMap((list) => {
    const { name, rows } = list;
    // The rows of a matrix are points, except in [[x, ...], [y, ...]].
    const lying = rows.length === 1 || (lists.length === 1 && rows.length === 2 && rows[0].length > 2);
    const columns = lying ? rows : transpose(rows);
    return columns.map((cells, index) => ({
      ...list,
      name: name && columns.length > 1 ? `${name}${index + 1}` : name,
      cells,
    }));
  });
}
