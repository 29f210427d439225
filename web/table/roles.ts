/** How a file of points says which columns are x, which is y, and which rows are held out. */

import { withoutGuard } from "./layout.ts";
import { type Dialect, splitRows } from "./rows.ts";
import type { Shape } from "./sniff.ts";

export const SET = { name: "set", training: "training", heldOut: "held out" };

export const withRole = (name: string, role: "x" | "y"): string => `${name} (${role})`;

/** How such a header ends. Both capture the separator, which a spreadsheet may have changed. */
const ENDS_IN_Y = /^(?=.* \(y\)"?\n).*? \(x\)"?([,;\t])/;
const ENDS_IN_SET = /^.*([,;\t])"?set"?\n.*\1"?(?:training|held out)"?\n/;

/** The shape of such a file, whose last column of numbers is y. Returns nothing for any other. */
export function shapeByRoles(pieces: string[], chosen?: string): Shape | undefined {
  const [beforeY, beforeSet] = [ENDS_IN_Y, ENDS_IN_SET].map((end) => end.exec(pieces[0] ?? "")?.[1]);
  const dialect = { separator: beforeY ?? beforeSet } as Dialect;
  if (!dialect.separator || (chosen && chosen !== dialect.separator)) return;
  const [header, ...rows] = splitRows(pieces, dialect).next().value ?? [];
  if (!header) return;
  const isSet = (row: string[]) => [SET.training, SET.heldOut, ""].includes(row[header.length - 1] ?? "");
  if (beforeSet ? !rows.every(isSet) : !header.slice(0, -1).every((name) => name.endsWith(" (x)"))) return;

  const names = header.map((name) => withoutGuard(beforeY ? name.slice(0, -" (x)".length) : name));
  const setColumn = beforeSet ? names.length - 1 : undefined;
  const numeric = names.map((_, at) => at !== setColumn);
  return { dialect, origin: "export", setColumn, layout: { start: 1, header: [header], names, numeric } };
}
