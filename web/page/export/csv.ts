import { range } from "d3-array";
import { csvFormatRow } from "d3-dsv";
import { columnsOf } from "../../scene/data.ts";
import type { Data } from "../../scene/scene.ts";
import type { Job } from "../../solver/job.ts";
import type { Descent } from "../../solver/types.ts";
import { formatCell } from "../../views/numbers.ts";

const CELLS_PER_SLICE = 10_000;
/** Encoding all the text at the end would stall the page, and so would joining thousands of blobs. */
const SLICES_PER_BLOB = 12;
/** A longer run is written as its trace: all the early steps, then ever sparser ones. */
const EVERY_STEP_UP_TO = 100_000;

/** A spreadsheet would run a name that starts like a formula; an apostrophe keeps it text. */
const header = (names: string[]): string =>
  csvFormatRow(names.map((name) => name.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'")));

/** The byte-order mark is what makes Excel read UTF-8. */
const csvFile = (parts: BlobPart[]): Blob => new Blob(["\ufeff", ...parts], { type: "text/csv" });

export function* pointsCsv(data: Data): Job<Blob> {
  const columns = columnsOf(data);
  const held = new Set(data.heldOut);
  const names = data.labels.map(({ name }) => name);
  const parts: BlobPart[] = [`${header(held.size ? [...names, "set"] : names)}\n`];
  const text: string[] = [];
  const stride = Math.ceil(CELLS_PER_SLICE / columns.length);
  for (let from = 0; from < data.y.length; from += stride) {
    const lines = range(from, Math.min(from + stride, data.y.length)).map((row) => {
      const cells = columns.map((values, column) => formatCell(values[row], data.labels[column]));
      if (held.size) cells.push(held.has(row) ? "held out" : "training");
      return `${cells.join()}\n`;
    });
    text.push(lines.join(""));
    if (text.length === SLICES_PER_BLOB) parts.push(new Blob(text.splice(0)));
    yield from / data.y.length;
  }
  return csvFile([...parts, ...text]);
}

/** Finished runs, step by step. */
export function* historyCsv(
  descents: readonly Descent[],
  parameters: string[],
  hasHeldOut: boolean,
): Job<Blob> {
  const racing = descents.length > 1;
  const lines = [
    header([
      ...(racing ? ["run"] : []),
      "step",
      ...parameters,
      "cost",
      ...(hasHeldOut ? ["held-out cost"] : []),
    ]),
  ];
  for (const [run, descent] of descents.entries()) {
    const steps = descent.steps <= EVERY_STEP_UP_TO ? range(descent.steps + 1) : descent.trace().steps;
    for (const step of steps) {
      const { position, cost, heldOutCost } = yield* descent.seek(step);
      lines.push(
        [
          ...(racing ? [run + 1] : []),
          step,
          ...position.raw,
          cost,
          ...(hasHeldOut ? [heldOutCost] : []),
        ].join(),
      );
      yield step / (descent.steps + 1);
    }
  }
  return csvFile([`${lines.join("\n")}\n`]);
}
