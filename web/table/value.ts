import type { Column, ReadOptions } from "./types.ts";

/** A habit of writing that changes what some numbers or dates mean. */
export type Convention = NonNullable<ReadOptions["decimal"] | ReadOptions["dateOrder"]>;

/** What one cell says, before the rest of its column is taken into account. */
export interface Value {
  kind: Column["kind"];
  value: number;
  unit: string;
  /** The convention under which `value` is right, if one matters. */
  under: Convention | undefined;
  /** The value under the opposite convention. NaN if there is none, so that the cell proves its convention. */
  otherwise: number;
}

export function isDoubtful(value: Value): boolean {
  return !Number.isNaN(value.otherwise);
}

/**
 * Trims, and turns full-width characters, typographic minus signs and odd spaces into ASCII.
 * Unicode's own NFKC goes too far: it would turn 10² into 102.
 */
export function toAscii(text: string): string {
  if (!/[^ -~]/.test(text)) return text.trim();
  return text
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[\u2010-\u2014\u2212\ufe63]/g, "-")
    .replace(/(\d)\u3002(?=\d)/g, "$1.")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s/g, " ")
    .trim();
}
