import type { Job } from "../solver/job.ts";
import { daysOf } from "./date.ts";
import type { Column } from "./types.ts";

const DATE_NAME = /(?:^|[_ ])(?:date|datum)$|\u65e5\u671f$/i;
/** A spreadsheet's number for 1970-01-01. Only its numbers for 1954 to 2064 are taken for dates. */
const SERIAL = { epoch: 25_569, least: 20_000, most: 60_000 };

/** Under a name such as "date", 20240131 and a spreadsheet's 45322 are dates. Other columns come back as they are. */
export function* withCodedDates(column: Column): Job<Column> {
  const { name, kind, values } = column;
  if (kind !== "number" || !DATE_NAME.test(name)) return column;
  const days = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    days[row] = decode(values[row]);
    if (Number.isNaN(days[row]) && !Number.isNaN(values[row])) return column;
    if (row % 10_000 === 0) yield 1;
  }
  return { name, kind: "date", values: days };
}

function decode(code: number): number {
  if (code >= SERIAL.least && code <= SERIAL.most) return code - SERIAL.epoch;
  if (!Number.isInteger(code) || code < 1500_00_00 || code > 2500_00_00) return NaN;
  return daysOf(Math.floor(code / 10_000), Math.floor(code / 100) % 100, code % 100);
}
