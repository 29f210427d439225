/** What the data's columns are called on the page. */
import { flats, housePrices, tutorialPoints } from "../lessons/points.ts";
import type { Text } from "../locales/index.ts";
import { sameValue } from "../scene/fields.ts";
import type { Label } from "../scene/scene.ts";

/** Whether these are the very columns of some lesson's houses, units and all. */
export const isHousing = (labels: readonly Label[]): boolean =>
  [tutorialPoints, housePrices, flats].some((data) => sameValue(data.labels, labels));

/** The lessons' columns are named in the reader's language. Anyone else's stay as they were written. */
export function localLabels(labels: readonly Label[], text: Text): readonly Label[] {
  if (!isHousing(labels)) return labels;
  return labels.map((label) => ({ ...label, name: text.columnNames[label.name] ?? label.name }));
}

/** Cuts the middle out of a long name, since names that are alike tend to differ at one end. */
export function shorten(name: string, most = 30): string {
  const letters = [...name];
  if (letters.length <= most) return name;
  const kept = Math.max(2, Math.floor(most / 2) - 1);
  return `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
}

/** "(kg)" after a name. In "log(x)", with no space, the brackets hold no unit. */
const UNIT = /(?<=\S)(?: \([^()]*\)|\uff08[^\uff08]*\uff09)$/;

/** The columns as a formula names them: short, and without their units unless only those tell two apart. */
export function symbolLabels(labels: readonly Label[], text: Text): Label[] {
  const local = localLabels(labels, text);
  const bare = local.map(({ name }) => name.replace(UNIT, ""));
  const distinct = new Set(bare).size === bare.length;
  return local.map((label, index) => ({ ...label, name: shorten(distinct ? bare[index] : label.name) }));
}
