/** How a chart says that what it shows comes from a sample. */
import type { Text } from "../locales/index.ts";
import type { SampleSize } from "../scene/sample.ts";
import { formatCount } from "./numbers.ts";
import type { Label } from "./plot/labels.ts";
import type { Viewport } from "./plot/viewport.ts";

export const sampleNote = (text: Text, { rows, total }: SampleSize): string =>
  text.fromSample(formatCount(rows), formatCount(total));

/** On the canvas too, so that an exported picture cannot pass for the whole data's. */
export function sampleLabel({ area, palette }: Viewport, text: Text, { rows }: SampleSize): Label {
  return {
    text: text.estimatedFrom(formatCount(rows)),
    colour: palette.warning,
    at: [[area.x[0], area.y[1]]],
  };
}
