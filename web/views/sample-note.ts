/** How a chart says that what it shows comes from a sample. */
import type { Text } from "../locales/index.ts";
import type { SampleSize } from "../scene/sample.ts";
import { formatCount } from "./numbers.ts";
import type { Pen } from "./plot/pen.ts";

export const sampleNote = (text: Text, { rows, total }: SampleSize): string =>
  text.fromSample(formatCount(rows), formatCount(total));

/** On the canvas too, so that an exported picture cannot pass for the whole data's. */
export function drawSampleNote(pen: Pen, text: Text, { rows }: SampleSize): void {
  pen.label([pen.box.left, pen.box.top], text.estimatedFrom(formatCount(rows)), pen.palette.warning);
}
