import type { Cell } from "./cell.ts";
import { place, TableError } from "./error.ts";
import { isCurrency } from "./number.ts";
import type { Column, Place, ReadOptions, Table } from "./types.ts";
import { type Convention, isDoubtful, type Value } from "./value.ts";

/** How a column is written, which decides the value of each of its cells. */
export interface Style {
  kind: Column["kind"] | "text";
  unit: string;
  convention: Convention;
}

type Kind = Column["kind"];
type Separator = Table["format"]["separator"];

const CONVENTIONS = { number: [".", ","], date: ["day-first", "month-first"] } as const;
/** A word is a unit only if this many numbers have it for each that lacks it. Else it may well multiply them. */
const WORDED_PER_BARE = 10;
/** But not the one that stands for a character that could not be decoded. */
const SYMBOL = /^(?!\ufffd)\p{S}/u;
/** A column with more units than this is text, such as addresses. */
const MOST_UNITS = 100;

/** The evidence in one column for its style. */
export class Tally {
  texts = 0;
  dates = 0;
  bare = 0;
  /** Bare zeros, which are the same in any unit. */
  zeros = 0;
  /** Whether some number is written as 01.2024 is. */
  padded = false;
  /** Whole numbers from 100 to 999: beside them, 1.250 is more likely a thousand and more. */
  hundreds = 0;
  readonly units = new Map<string, { unit: string; count: number }>();
  readonly proved = new Set<Convention>();
  /** The first number and the first date that can be read in two ways. */
  readonly doubts: { [kind in Kind]?: Place & { under?: Convention } } = {};
  private lastProved?: Convention;

  add(cell: Cell, text: string, line: number): void {
    if (typeof cell === "string") {
      if (cell === "text") this.texts++;
      return;
    }
    if (cell.unit) this.addUnit(cell.unit);
    else if (cell.kind === "date") this.dates++;
    else if (cell.value === 0) this.zeros++;
    else this.bare++;

    if (cell.under === undefined) {
      if (cell.value >= 100 && cell.value < 1000) this.hundreds++;
    } else if (isDoubtful(cell)) {
      this.doubts[cell.kind] ??= { ...place(line, text), under: cell.under };
    } else {
      if (cell.value >= 1 && text[0] === "0") this.padded = true;
      if (cell.under !== this.lastProved) this.proved.add(cell.under);
      this.lastProved = cell.under;
    }
  }

  private addUnit(unit: string): void {
    const key = unitKey(unit);
    const known = this.units.get(key);
    if (known) known.count++;
    else if (this.units.size < MOST_UNITS) this.units.set(key, { unit, count: 1 });
    else this.texts++;
  }
}

/** "1 Year" and "2 years" are in one unit; "mW" and "MW" are not. */
function unitKey(unit: string): string {
  return unit.length > 2 ? unit.toLowerCase().replace(/s?\.?$/, "") : unit;
}

/** A currency or a symbol such as ㎡ is often on the first row only. Beside a word or %, a bare number may be on another scale. */
function isInUnit(cell: Value, unit: string): boolean {
  if (cell.unit) return unitKey(cell.unit) === unitKey(unit);
  return cell.value === 0 || SYMBOL.test(unit) || isCurrency(unit);
}

/** A cell's value in a column of this style: NaN if it is of another kind or in another unit. */
export function cellValue(cell: Value, { kind, unit, convention }: Style): number {
  if (cell.kind !== kind) return NaN;
  if (cell.unit !== unit && !isInUnit(cell, unit)) return NaN;
  return cell.under !== convention && isDoubtful(cell) ? cell.otherwise : cell.value;
}

export interface Styles {
  columns: Style[];
  decimal: Table["format"]["decimal"];
  /** Set if some column's convention is only a guess. */
  ambiguity?: TableError;
}

/**
 * A convention comes from the options, else from the column's own cells, else from the other columns.
 * `commaCountry` says that the text comes from someone whose own decimal mark is the comma.
 */
export function settleStyles(
  tallies: Tally[],
  separator: Separator,
  options: ReadOptions,
  commaCountry: boolean,
): Styles {
  const found = tallies.map(kindAndUnit);
  const provedBy = (kind: Kind, by: Tally[]) =>
    CONVENTIONS[kind].filter((convention) => by.some(({ proved }) => proved.has(convention)));
  const ofKind = (kind: Kind) => tallies.filter((_, at) => found[at].kind === kind);
  const inFile = { number: provedBy("number", ofKind("number")), date: provedBy("date", ofKind("date")) };

  let ambiguity: TableError | undefined;
  const columns = found.map(({ kind, unit }, at): Style => {
    if (kind === "text") return { kind, unit, convention: "." };
    const tally = tallies[at];
    const own = provedBy(kind, [tally]);
    const proved = own.length > 0 ? own : inFile[kind];
    let convention: Convention | undefined = kind === "date" ? options.dateOrder : options.decimal;
    const doubt = tally.doubts[kind];
    // Beside 955, the cell 1,360 is unlikely to be 1.36, whatever the other columns use.
    const isUnlikely = own.length === 0 && tally.hundreds > 0 && doubt?.under === proved[0];
    if (proved.length === 1 && !isUnlikely) convention ??= proved[0];
    if (kind === "number" && own.length === 0 && (!commaCountry || separator === ","))
      convention ??= customaryDecimal(tally, unit, separator);
    if (!convention && doubt) {
      ambiguity ??= new TableError({ code: `ambiguous-${kind}`, line: doubt.line, text: doubt.text });
    }
    return { kind, unit, convention: convention ?? CONVENTIONS[kind][0] };
  });
  return { columns, decimal: options.decimal ?? (inFile.number.join() === "," ? "," : "."), ambiguity };
}

function kindAndUnit({ texts, dates, bare, zeros, units }: Tally): Pick<Style, "kind" | "unit"> {
  const marked = [...units.values()].sort((a, b) => b.count - a.count);
  const all = marked.reduce((sum, { count }) => sum + count, texts + dates + bare + zeros);
  const numbers = (marked[0]?.count ?? 0) + bare + zeros;
  if (all === 0 || 2 * Math.max(numbers, dates) < all) return { kind: "text", unit: "" };
  if (dates > numbers) return { kind: "date", unit: "" };
  const isUnit = ({ unit, count }: { unit: string; count: number }) =>
    isCurrency(unit) || count >= bare * (SYMBOL.test(unit) || unit === "%" ? 1 : WORDED_PER_BARE);
  return { kind: "number", unit: marked.find(isUnit)?.unit ?? "" };
}

/** The decimal mark where no number proves one, if usual practice leaves no real doubt. */
function customaryDecimal({ doubts, hundreds }: Tally, unit: string, separator: Separator): "." | undefined {
  if (separator === ",") return ".";
  if (doubts.number?.under === ",") return /^[$\u00a3\u00a5\uffe5\u5143]/.test(unit) ? "." : undefined;
  return separator === ";" || hundreds > 0 || isCurrency(unit) ? undefined : ".";
}

/** Whether cells read in one style would come out the same in the other. */
export function readAlike(a: Style, b: Style, tally: Tally): boolean {
  if (a.kind !== b.kind || a.unit !== b.unit) return false;
  return a.kind === "text" || !tally.doubts[a.kind] || a.convention === b.convention;
}
