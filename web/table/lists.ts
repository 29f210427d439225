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

/** A name in the code, and where it is given a value. */
type Binding = Pick<List, "name" | "at"> & { value: string };

/** Points that were written as lists, rewritten one to a line with tabs. */
export interface ListTable {
  names: string[];
  text: string;
  /** Lines that may have held points, and were passed over. */
  skipped: Place[];
}

type ListColumn = List & { cells: string[] };

/** A bracket that opens on a number, at the start of a line or after a name, perhaps inside calls. */
const OPENS_LIST =
  /(?:^|[=:]|<-) {0,20}(?:[\w.]{1,30}\( ?){0,3}c?[[(][\s[(]{0,40}(?:[-+]?\.?\d|np\.|nan|None)/m;
/** A line such as x = np.linspace(0, 1), which shows that a text is code even if it holds no list. */
const ASSIGNS_CALL = /^ {0,20}(?:\w{1,40}, ?){0,9}\w{1,40} {0,20}(?:=|<-) {0,20}[\w.]{1,40}\(/m;
/** Names that are given a value, at the start of a statement or as a key, and the start of that value. */
const BINDING =
  /(?:^|;) {0,20}((?:[\p{L}\w.]{1,40}, ?){0,9}[\p{L}\w.]{1,40})(?:\[[^\]\n]{0,40}\])? {0,20}(?:[-+*/]?=(?!=)|<-)|["']([^"'\n]{1,40})["'] ?:/gmu;
/** As in y[2] = 7 and x.append(4). */
const CHANGES_LIST =
  /([\p{L}\w]{1,40})(?:\[[^\]\n]{0,40}\] ?(?:[-+*/]?=(?!=)|<-)|\.(?:append|extend|insert|pop|remove|reverse|sort)\()/gu;
/** A number or a string, or a call whose keys come next. */
const NO_POINTS = /^\s*(?:[-+]?[\d._]+(?:e[-+]?\d+)?|["'].*|True|False|None|[\w.(]*\{)[\s,;})]*$/;
const FLAT = "[[(][^[\\]()]*[\\])]";
const LIST = new RegExp(`[[(]\\s*(?:${FLAT}[\\s,]*)+[\\])]|${FLAT}`, "g");
const NAMES = /((?:[\p{L}_][\p{L}\w]*, ?)*[\p{L}_][\p{L}\w]*)["']?\]?\s*(?:=|:|<-)\s*(?:[\w.]+\(\s*)*$/u;

/** Put after the code, to close a list that is cut short. */
const CLOSING = "]]";
/** Characters on each side of a list that tell what it is. */
const CONTEXT = 80;
/** A pasted snippet has far fewer, and the bound keeps a long program from stalling the page. */
const MOST_BINDINGS = 100;
const KEEPS_VALUES =
  /array$|tensor$|^(?:mat|matrix|series|constant|list|tuple|zip|float\d*|plot|scatter|print)$/i;
const COMPUTED_BEFORE = /(?:[+*/]|(?<!<)-) *(?:[\w.]+\( *)*$/;
const COMPUTED_AFTER =
  /^(?:, *dtype=[\w.]+)?\)*(?:\.\w+(?:\([^()]*\))?)*(?: *[-+*/]+ *[\w.([]|\[-?\d*:-?[\d:])/;

/**
 * Rewrites lists in Python, NumPy, R, MATLAB or JSON as a tab-separated table.
 * Returns nothing if the text is not such code.
 */
export function* listsAsTable(pieces: string[]): Job<ListTable | undefined> {
  if (!OPENS_LIST.test(pieces[0] ?? "") && !ASSIGNS_CALL.test(pieces[0] ?? "")) return;
  const size = pieces.reduce((sum, piece) => sum + piece.length, 0);
  // Code that is too long is judged by its start.
  const source = `${size > TABLE_LIMITS.line ? pieces[0] : pieces.join("")}${CLOSING}`;
  const code = source
    .replace(/(#|\/\/).*|^(?:In |Out) ?\[\d+\]:|^(?:>>>|\.\.\.) /gm, "")
    .replace(/np\.(?:float|int)\d+\(([^()]{0,40})\)|float\(['"](\w+)['"]\)/g, "$1$2")
    .replace(/: ?[\w.]{1,30}(?:\[\w{1,30}\])? =/g, " =")
    // A bracket in a string or in a quoted cell opens no list.
    .replace(/"[^"]*"/g, (quoted) => quoted.replace(/[[\]()]/g, " "))
    .replaceAll("，", ",");
  const placeOf = (at: number) =>
    place(countLines(code.slice(0, at)) + 1, code.slice(code.lastIndexOf("\n", at) + 1, -CLOSING.length));
  yield 0;
  const lists = yield* findLists(code);
  const unread = unreadBindings(lists, code);
  if (!isCode(lists, unread.length, code)) return;
  if (lists.length === 0) throw badLine("unread-code", placeOf(unread[0].at));
  checkLimit("line", size);
  yield 0;

  const columns = toColumns(lists);
  const length = commonLength(columns);
  const kept = columns.filter(({ cells }) => cells.length === length);
  const others = columns.filter(({ cells }) => cells.length !== length).slice(0, 20);
  const computed = kept.find(({ isComputed }) => isComputed);
  if (computed) throw badLine("computed-list", placeOf(computed.at));
  if (kept.length < 2 && others.length > 0) throw badLine("uneven-lists", placeOf(others[0].at));
  // Were it passed over, the row number or some other list would stand in for it.
  const isList = (word: string) => lists.some(({ name }) => name && name === word);
  const isLacking = ({ name, value }: Binding) =>
    !isList(name) && (kept.length < 2 || (isAxis(name, kept) && !value.split(/[^\p{L}\w]/u).some(isList)));
  const lacking = unread.find(isLacking);
  if (lacking) throw badLine("unread-code", placeOf(lacking.at));
  yield 0;
  let text = "";
  for (let row = 0; row < length; row++) {
    text += `${kept.map(({ cells }) => cells[row]).join("\t")}\n`;
    if (row % 1000 === 0) yield 0;
  }
  const changes = [...code.matchAll(CHANGES_LIST)].flatMap(({ 1: name, index: at }) =>
    isList(name) ? { at } : [],
  );
  const places = [...others, ...unread, ...changes.slice(0, MOST_BINDINGS)]
    .sort((a, b) => a.at - b.at)
    .map(({ at }) => placeOf(at));
  const skipped = places.filter(({ line }, index) => line !== places[index - 1]?.line);
  return { names: kept.map(({ name }) => name), text, skipped };
}

/** Whether a name is x or y, and no list has one like it. */
function isAxis(name: string, kept: List[]): boolean {
  return /^[xy]$/i.test(name) && !kept.some((list) => list.name[0]?.toLowerCase() === name.toLowerCase());
}

/** The first names whose values may be points, but are not written out as lists. */
function unreadBindings(lists: List[], code: string): Binding[] {
  const bindings: RegExpExecArray[] = [];
  for (const match of code.matchAll(BINDING)) if (bindings.push(match) === MOST_BINDINGS) break;
  return bindings.flatMap(({ 0: text, 1: names, 2: key, index: at }, index) => {
    const end = bindings[index + 1]?.index ?? code.length - CLOSING.length;
    const given = lists.filter((list) => list.at > at && list.at < end);
    const value = code.slice(at + text.length, Math.min(end, at + text.length + CONTEXT)).split("\n")[0];
    const all = names?.split(/, ?/) ?? [key];
    const isRead = given.length >= all.length || given.some(({ rows }) => rows.length > 1);
    if (isRead || (NO_POINTS.test(value) && !/[-+*/]=$/.test(text))) return [];
    return all.map((name) => ({ name: all.length > 1 && given.length > 0 ? "" : name, value, at: at + 1 }));
  });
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
    if (isIndexOrCall || isArgument) continue;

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
  return items ? items.replace(/ ?,$/, "").split(items.includes(",") ? / ?, ?/ : " ") : [];
}

/** A table may have a list in its title or in its cells; then most of its lines still hold numbers of their own. */
function isCode(lists: List[], unread: number, code: string): boolean {
  const inLists = lists.reduce((sum, { rows }) => sum + rows.length * rows[0].length, 0);
  const isPlain = (line: string) =>
    /^[-\d. ]*\d[,;\t]/.test(line) || (/\d/.test(line) && !/[=({]|<-/.test(line));
  const plainLines = code.replace(LIST, "").split("\n").filter(isPlain).length;
  return inLists > 1 ? inLists > 3 * plainLines : unread > 0 && plainLines === 0;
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
