/** The fit chart for several features: predicted against actual, where a perfect model lies on the diagonal. */
import { range } from "d3-array";
import type { Data } from "../../scene/scene.ts";
import type { Position } from "../../solver/types.ts";
import { runColour } from "../palette.ts";
import { evenly } from "../plot/interval.ts";
import { bestStyle } from "../plot/marks.ts";
import type { Pen } from "../plot/pen.ts";
import { drawSampleNote } from "../sample-note.ts";
import type { CurrentStep, Snapshot } from "../snapshot.ts";
import { type BestFit, shownFit } from "./best-fit.ts";
import { type Cloud, dotRadius, drawCloud } from "./cloud.ts";

/** These points all move on every frame, so large data is shown by an even sample. */
export const MAX_SAMPLE = 400;

export class Agreement {
  readonly data: Data;
  readonly #rows: number[];
  readonly #features: Float64Array[];
  readonly #actual: Float64Array;

  constructor(data: Data) {
    const count = Math.min(data.y.length, MAX_SAMPLE);
    const rows = range(count).map((index) => Math.floor((index * data.y.length) / count));
    const sample = (column: Float64Array): Float64Array => Float64Array.from(rows, (row) => column[row]);
    this.data = data;
    this.#rows = rows;
    this.#features = data.x.map(sample);
    this.#actual = sample(data.y);
  }

  cloud({ predict }: Pick<BestFit, "predict">, position: Position): Cloud {
    return { x: this.#actual, y: predict(position, this.#features), rows: this.#rows };
  }

  drawStill(pen: Pen, snapshot: Snapshot): void {
    const { text, estimate } = snapshot;
    const fit = shownFit(snapshot);
    const diagonal = pen.pixels(pen.area.x, pen.area.x);
    pen.line(diagonal, bestStyle(pen));
    pen.reserveAlong(diagonal);
    if (fit) drawCloud(pen, this.cloud(fit, fit.position), this.data, pen.palette.contour);
    if (estimate) drawSampleNote(pen, text, estimate.sample);
    const anchors = evenly(pen.area.x, 12);
    pen.labelAny(pen.pixels(anchors, anchors), text.perfectFit, pen.palette.ink, 12);
  }

  drawMoving(pen: Pen, { result }: Snapshot, { states, worked }: CurrentStep, chosen: number): void {
    if (!result) return;
    const lit = new Set(
      worked && worked.rowCount < result.best.rowsUsed ? worked.rows.map(({ row }) => row) : [],
    );
    states.forEach(({ position }, run) => {
      const cloud = this.cloud(result, position);
      drawCloud(pen, cloud, this.data, runColour(pen.palette, run));
      if (run !== chosen) return;
      this.#rows.forEach((row, index) => {
        if (!lit.has(row)) return;
        pen.dot(pen.pixel(cloud.x[index], cloud.y[index]), dotRadius(cloud.y.length) + 3, {
          stroke: pen.palette.ink,
          width: 2,
        });
      });
    });
  }
}
