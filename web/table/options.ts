import { TableError } from "./error.ts";
import type { ReadOptions } from "./types.ts";

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";
const oneOf =
  (...choices: unknown[]): Check =>
  (value) =>
    choices.includes(value);

const CHECKS: Record<keyof ReadOptions, Check> = {
  encoding: isText,
  language: isText,
  separator: oneOf(",", ";", "\t", " ", "|"),
  decimal: oneOf(".", ","),
  dateOrder: oneOf("day-first", "month-first"),
  missing: isText,
  header: oneOf(true, false),
  keep: (value) => Array.isArray(value) && value.every((line) => Number.isInteger(line) && line > 0),
};

/** The name of a value's type, such as "Null" or "Blob". Unlike `instanceof`, it holds across frames. */
export const typeName = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1);

export function checkOptions(options: ReadOptions): void {
  if (typeName(options) !== "Object")
    throw new TableError({ code: "bad-option", field: "options", value: typeName(options) });
  for (const [field, value] of Object.entries(options)) {
    if (!Object.hasOwn(CHECKS, field))
      throw new TableError({ code: "bad-option", field, value: String(value), known: Object.keys(CHECKS) });
    if (value !== undefined && !CHECKS[field as keyof ReadOptions](value))
      throw new TableError({ code: "bad-option", field, value: String(value) });
  }
}
