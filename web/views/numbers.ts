/** Numbers as the page shows them: significant digits at any magnitude, and never NaN or Infinity. */
import type { SceneFault } from "../scene/faults.ts";
import type { Label } from "../scene/scene.ts";
import { formatDate, parseDate } from "../table/date.ts";
import { parseNumber } from "../table/number.ts";

const NO_NUMBER = "—";
/** Not by Intl, whose first use would hold up the first chart by 25 ms. */
const grouped = (value: number): string => value.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ",");

const typeset = (text: string): string => text.replace("e+", "e").replaceAll("-", "−");
const needsExponent = (value: number): boolean =>
  value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e9);

/** Keeps trailing zeros, so that a changing value keeps its width. Whole digits are never rounded away. */
export function formatNumber(value: number | null, digits = 4): string {
  if (value === null || !Number.isFinite(value)) return NO_NUMBER;
  if (value === 0) return "0";
  if (needsExponent(value)) return typeset(value.toExponential(digits - 1));
  const text = value.toPrecision(digits);
  return typeset(text.includes("e") ? value.toFixed(0) : text);
}

/** As one would type it: no trailing zeros, and a plain minus. */
export function formatTyped(value: number, digits = 15): string {
  const rounded = Number(value.toPrecision(digits));
  return needsExponent(rounded) ? rounded.toExponential().replace("e+", "e") : String(rounded);
}

export function formatShort(value: number | null, digits = 3): string {
  return value !== null && Number.isFinite(value) ? typeset(formatTyped(value, digits)) : NO_NUMBER;
}

export const formatCount = (value: number): string =>
  Math.abs(value) < 1e15 ? grouped(value) : formatShort(value);

/** In full where it is large enough to read as a count. */
export const formatAmount = (value: number): string =>
  value >= 1000 ? formatCount(value) : formatShort(value);

/** A cost, with its thousands marked where it has many. */
export function formatCost(value: number | null): string {
  return value !== null && value >= 1e3 && value < 1e9 ? grouped(value) : formatNumber(value);
}

/** A round value on an axis. Millions take an exponent where that is shorter. Four digits may be a year, unless it is an `amount`. */
export function formatTick(value: number, amount = false): string {
  const plain =
    Math.abs(value) >= (amount ? 1e3 : 1e4) && Number.isInteger(value)
      ? typeset(formatCount(value))
      : formatShort(value, 15);
  const scientific = typeset(Number(value.toPrecision(15)).toExponential());
  return Math.abs(value) >= 1e6 && scientific.length < plain.length ? scientific : plain;
}

/** A value of a column, in full; empty for a gap. */
export function formatCell(value: number, { kind }: Label): string {
  if (Number.isNaN(value)) return "";
  return kind === "date" ? formatDate(value) : String(value);
}

export const parseCell = (typed: string, { kind }: Label): number =>
  kind === "date" ? parseDate(typed) : parseNumber(typed);

/** Why `parseCell` could not read it. */
export function cellFault(value: string, { kind }: Label): SceneFault {
  if (kind === "date") return { code: "not-a-date", value };
  return { code: Number.isNaN(parseNumber(value, true)) ? "not-a-number" : "ambiguous-comma", value };
}
