import type { Job } from "../solver/job.ts";
import { DAY, daysOf } from "./date.ts";
import type { Column } from "./types.ts";

/** "date" or "order date", but not "revenue to date". */
const DATE_NAME = /^(?:\p{L}+[_ ])?(?:date|datum)$|\u65e5\u671f$/iu;
const MONTH_NAME = /^(?:month|monat|mois|mes|\u6708\u4efd?)$/i;
/** A spreadsheet's number for 1970-01-01. Only its numbers for 1954 to 2064 are taken for dates. */
const SERIAL = { epoch: 25_569, least: 20_000, most: 60_000 };

/**
 * Under a name such as "date", 20240131, 10.2023 and a spreadsheet's 45322 are dates. So is 10.2023 where
 * its point is `notDecimal`. 2008-09 above 2009-10 is a season, and no month. Other columns come back as they are.
 */
export function* withCodedDates(column: Column, notDecimal: boolean): Job<Column> {
  const { name, kind, unit, values } = column;
  if (kind === "date") {
    const years = yield* decodeAll(values, seasonCode);
    return years?.some((year) => Math.abs(year - years[0]) > 0)
      ? { name, kind: "number", values: years }
      : column;
  }
  if (unit) return column;
  const codes = DATE_NAME.test(name)
    ? [dayCode, monthCode]
    : notDecimal || MONTH_NAME.test(name)
      ? [monthCode]
      : [];
  for (const decode of codes) {
    const days = yield* decodeAll(values, decode);
    if (days) return { name, kind: "date", values: days };
  }
  return column;
}

function* decodeAll(values: Float64Array, decode: (code: number) => number): Job<Float64Array | undefined> {
  const days = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    days[row] = decode(values[row]);
    if (Number.isNaN(days[row]) && !Number.isNaN(values[row])) return;
    if (row % 10_000 === 0) yield 1;
  }
  return days;
}

function dayCode(code: number): number {
  if (code >= SERIAL.least && code <= SERIAL.most) return code - SERIAL.epoch;
  if (!Number.isInteger(code) || code < 1500_00_00 || code > 2500_00_00) return NaN;
  return daysOf(Math.floor(code / 10_000), Math.floor(code / 100) % 100, code % 100);
}

function monthCode(code: number): number {
  const digits = Math.round(code * 10_000);
  const year = digits % 10_000;
  return digits / 10_000 === code && year >= 1900 && year < 2100 ? daysOf(year, Math.floor(code), 1) : NaN;
}

/** The first year, of a date that was written as 2008-09 is. */
function seasonCode(days: number): number {
  const year = new Date(days * DAY).getUTCFullYear();
  return days === daysOf(year, (year + 1) % 100, 1) ? year : NaN;
}
