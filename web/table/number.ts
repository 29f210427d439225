import { isDoubtful, toAscii, type Value } from "./value.ts";

const [MINUS, POINT, COMMA, ZERO] = [..."-.,0"].map((character) => character.charCodeAt(0));
/** A whole number of up to 15 digits and these powers are exact, so their quotient is correctly rounded. */
const POWERS = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

const CURRENCY = "(?:[A-Z]{0,2}\\p{Sc}|USD|EUR|GBP|CNY|RMB|JPY|CHF|INR|CAD|AUD|Rs\\.?)";
const IS_CURRENCY = new RegExp(`^(?:${CURRENCY}|元)$`, "u");
const DECORATED = new RegExp(
  [
    `^([-+]?) ?(${CURRENCY}?) *([-+]?)`,
    "([.,]?\\d(?:[\\d.,'’ ]*\\d)?\\.?)",
    "(?:(?:[eE]|[dD](?=[-+])| ?[x×*] ?10\\^)([-+]?\\d{1,4}))?",
    // An uncertainty, which is no part of the value.
    "(?: ?(?:±|\\+/-) ?[\\d.,]+)?",
    "(-?) *",
    // A unit: kg, m2, km/h, °C, 元/㎡.
    "((?:[\\p{L}\\p{Sc}\\p{So}%‰][\\p{L}\\p{Sc}\\p{So}\\p{No}/·. ]{0,14}(?:\\^?[23])?|/\\p{L}+)?)",
    // A pointer to a footnote.
    "[*†‡]{0,3}$",
  ].join(""),
  "u",
);
/** Whole digits in groups of three (or two, as in India), and perhaps decimals after another mark. */
const GROUPED = /^([1-9]\d{0,2}([.,'\u2019 ])(?:(?:\d{3}\2)*|(?:\d\d,)+)\d{3})(?:(?!\2)([.,])(\d+))?$/;

/** Words that multiply a number, as powers of ten. 千 is also the "kilo" of 千克 and 千米, so it must stand alone. */
const MULTIPLIER =
  /^(?:[\u767e\u5343]?[\u4e07\u842c]?[\u4ebf\u5104]|[\u767e\u5343]?[\u4e07\u842c]|\u5343(?=\u5143|$)|k$)/;
const MULTIPLIERS: Record<string, number> = { 百: 2, 千: 3, k: 3, 万: 4, 萬: 4, 亿: 8, 億: 8 };
/** These multiply only money: alone, 300K may be a temperature and 2m a length. */
const MONEY_MULTIPLIER = /^(?:(k)|(m|mn|million)|b|bn|billion)$/i;

/** One number as typed into a field; NaN if the text is anything else, or is ambiguous, as 1,234 is unless it must be whole. */
export function parseNumber(text: string, whole = false): number {
  const ascii = toAscii(text);
  const number = /^[-+]?[\d.,' ]+(e[-+]?\d+)?$/i.test(ascii) ? readNumber(ascii) : undefined;
  if (number?.under === "," && isDoubtful(number)) return whole ? number.otherwise : NaN;
  return number?.value ?? NaN;
}

export function isCurrency(unit: string): boolean {
  return IS_CURRENCY.test(unit);
}

/** Reads digits with at most a minus sign and one mark. Nearly every cell is such, so this is written for speed. */
export function readPlainNumber(text: string, exponent = 0): Value | undefined {
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  let whole = 0;
  let mark = -1;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) whole = whole * 10 + (code - ZERO);
    else if (mark < 0 && (code === POINT || code === COMMA)) mark = at;
    else return;
  }
  const digits = text.length - start - (mark < 0 ? 0 : 1);
  const decimals = mark < 0 ? 0 : text.length - mark - 1;
  const under = mark < 0 ? undefined : text.charCodeAt(mark) === POINT ? "." : ",";
  if (digits === 0 || (under === "," && decimals === 0)) return;

  if (start) whole = -whole;
  const exact = exponent === 0 && digits < POWERS.length;
  const pointed = under === "," && !exact ? text.replace(",", ".") : text;
  const value = exact ? whole / POWERS[decimals] : Number(exponent ? `${pointed}e${exponent}` : pointed);
  if (!Number.isFinite(value)) return;
  const mayBeThousands = decimals === 3 && digits > 3 && digits < 7 && text.charCodeAt(start) !== ZERO;
  const otherwise = mayBeThousands ? (exact ? whole : whole * 10 ** exponent) : NaN;
  return { kind: "number", value, unit: "", under, otherwise };
}

/** Reads a number with whatever people write around one: (1,200.50), -$5, 12 %, 3.5万元. Takes `toAscii` text. */
export function readNumber(text: string): Value | undefined {
  const bracketed = text.includes("(") && /^([^\d(]*)\(([^()-]+)\)(\D*)$/.exec(text);
  const parts = DECORATED.exec(bracketed ? `-${bracketed.slice(1).join("")}` : text);
  if (!parts) return;
  const [, before, currency, after, digits, exponent, trailing, mark] = parts;
  // On a bank statement a debit is a negative credit.
  const [debit, suffix] = mark === "DR" ? ["-", "CR"] : ["", mark];
  const sign = before + after + trailing + debit;
  if (sign.length > 1 || (trailing && suffix && !isCurrency(suffix))) return;

  const [power, unit] = splitMultiplier(suffix, currency !== "");
  const grouped = exponent ? null : GROUPED.exec(digits);
  const read = (plain: string) =>
    readPlainNumber((sign === "-" ? sign : "") + plain, power + +(exponent ?? 0));
  let number = read(digits);
  if (!number && grouped) {
    const [, whole, groupMark, decimalMark = "", decimals = ""] = grouped;
    number = read(whole.replaceAll(groupMark, "") + decimalMark + decimals);
    if (number && groupMark === ",") number.under = ".";
    if (number && groupMark === ".") number.under = ",";
  }
  if (!number) return;
  number.unit = currency + unit;
  if (exponent || /[^\d.,]|\D\d+\D/.test(digits)) number.otherwise = NaN;
  return number;
}

function splitMultiplier(suffix: string, isMoney: boolean): [power: number, unit: string] {
  if (!suffix) return [0, ""];
  const money = isMoney && MONEY_MULTIPLIER.exec(suffix);
  if (money) return [money[1] ? 3 : money[2] ? 6 : 9, ""];
  const word = MULTIPLIER.exec(suffix)?.[0] ?? "";
  return [[...word].reduce((power, each) => power + MULTIPLIERS[each], 0), suffix.slice(word.length)];
}
