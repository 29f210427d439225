import { type Convention, isDoubtful, toAscii, type Value } from "./value.ts";

/** In milliseconds. */
export const DAY = 86_400_000;
const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

const ISO = /^\d{4}-\d\d-\d\d(?:[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\dZ?)?$/;
/** Spares most text the trial of each form. */
const MAY_BE_DATE = /^\d+\D+\d|^[a-z]{3}(.*\D\d{4}\b|-\d\d$)/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const TIME =
  /(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:([ap])m)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_AND_MONTH = /^([12]\d{3})[-/M](\d\d?)$/;
const MONTH_AND_YEAR = /^(\d\d?)[-/]([12]\d{3})$/;
const CHINESE = /^(\d{4}) ?\u5e74 ?(\d\d?) ?\u6708(?: ?(\d\d?) ?[\u65e5\u53f7]?)?$/;
const QUARTER = /^(\d{4})[- ]?Q([1-4])$/i;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_AND_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4}|\d\d)$/i;
/** Excel writes a month as Jan-24, and a day as 24-Jan. */
const NAME_AND_YEAR = /^([a-z]{3})-(\d\d)$/i;
const NAME_AND_DAY = /^([a-z]{3,9})\.?[- ](?:(\d\d?)(?:st|nd|rd|th)?(?:, ?|[- ]))?(\d{4})$/i;

/** One typed date as days since 1970; NaN if the text is anything else, or is ambiguous, as 03/04/2024 is. */
export function parseDate(text: string): number {
  const date = readDate(toAscii(text));
  return date && !isDoubtful(date) ? date.value : NaN;
}

/** The ISO date, with as much of the time as is not zero. Days beyond the calendar come back as a number. */
export function formatDate(days: number): string {
  const date = new Date(Math.round(days * DAY));
  if (Number.isNaN(date.getTime())) return Number.isNaN(days) ? "" : String(days);
  return date
    .toISOString()
    .replace(/(T00:00:00\.000|:00\.000|\.000)?Z$/, "")
    .replace("T", " ");
}

/** The form that logs and databases write, by the million: 2024-01-31, perhaps with 08:00:00. Written for speed. */
export function readIsoDate(text: string): Value | undefined {
  if (text[4] !== "-" || !ISO.test(text)) return;
  const pair = (at: number) => (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;
  const seconds = text.length > 10 ? (pair(11) * 60 + pair(14)) * 60 + pair(17) : 0;
  const days = daysOf(pair(0) * 100 + pair(2), pair(5), pair(8)) + seconds / 86_400;
  return Number.isNaN(days) ? undefined : dated(days);
}

/**
 * Reads a date, and the time after it. Takes `toAscii` text. `Date.parse` will not do: it depends on the
 * browser and the time zone, and takes "Room 1" for a date.
 */
export function readDate(text: string): Value | undefined {
  if (!MAY_BE_DATE.test(text)) return;
  const time = text.includes(":") ? TIME.exec(text) : null;
  const date = readDay((time ? text.slice(0, time.index) : text).replace(WEEKDAY, ""));
  if (!date) return;
  if (time) {
    const share = shareOfDay(time);
    date.value += share;
    date.otherwise += share;
  }
  return Number.isNaN(date.value) ? undefined : date;
}

function readDay(text: string): Value | undefined {
  let parts = YEAR_FIRST.exec(text);
  if (parts) return dated(daysOf(+parts[1], +parts[3], +parts[4]));
  parts = YEAR_LAST.exec(text);
  if (parts) {
    const [, first, mark, second, year] = parts;
    const dayFirst = daysOf(+year, +second, +first);
    // Nobody writes the month first with points.
    if (mark === "." || +first === +second) return dated(dayFirst);
    const monthFirst = daysOf(+year, +first, +second);
    return Number.isNaN(dayFirst)
      ? dated(monthFirst, "month-first")
      : dated(dayFirst, "day-first", monthFirst);
  }
  parts = CHINESE.exec(text) ?? YEAR_AND_MONTH.exec(text);
  if (parts) return dated(daysOf(+parts[1], +parts[2], +(parts[3] ?? 1)));
  parts = MONTH_AND_YEAR.exec(text);
  if (parts) return dated(daysOf(+parts[2], +parts[1], 1));
  parts = NAME_AND_YEAR.exec(text);
  if (parts) return dated(daysOf(+parts[2], monthNamed(parts[1]), 1));
  parts = QUARTER.exec(text);
  if (parts) return dated(daysOf(+parts[1], 3 * +parts[2] - 2, 1));
  parts = DAY_AND_NAME.exec(text);
  if (parts) return dated(daysOf(+parts[3], monthNamed(parts[2]), +parts[1]));
  parts = NAME_AND_DAY.exec(text);
  if (parts) return dated(daysOf(+parts[3], monthNamed(parts[1]), +(parts[2] ?? 1)));
}

function dated(value: number, under?: Convention, otherwise = NaN): Value {
  return { kind: "date", value, unit: "", under, otherwise };
}

function monthNamed(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

/** NaN for a day that does not exist. Years of two digits run from 1969 to 2068, as in POSIX. */
export function daysOf(written: number, month: number, day: number): number {
  const year = written + (written >= 100 ? 0 : written < 69 ? 2000 : 1900);
  if (month < 1 || month > 12 || day < 1) return NaN;
  const days = startOfMonth(year * 12 + month - 1) + day - 1;
  return day <= 28 || days < startOfMonth(year * 12 + month) ? days : NaN;
}

/** `Date.UTC` costs more than all the rest of reading a date, and a column stays in one month for long. */
const lastMonth = { months: NaN, start: NaN };

function startOfMonth(months: number): number {
  if (months !== lastMonth.months) {
    lastMonth.months = months;
    lastMonth.start = Date.UTC(Math.floor(months / 12), months % 12) / DAY;
  }
  return lastMonth.start;
}

function shareOfDay(time: RegExpExecArray): number {
  const [, hour, minute, second = 0, half, zoneSign, zoneHour = 0, zoneMinute = 0] = time;
  if (+hour > (half ? 12 : 24) || +minute > 59 || +second >= 61) return NaN;
  const hours = half ? (+hour % 12) + (half.toLowerCase() === "p" ? 12 : 0) : +hour;
  const zone = (zoneSign === "-" ? -1 : 1) * (+zoneHour * 60 + +zoneMinute);
  return ((hours * 60 + +minute - zone) * 60 + +second) / 86_400;
}
