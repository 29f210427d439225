/** The fit chart for several features: predicted against actual, where a perfect model lies on the diagonal. */
import { range } from "d3-array";
import type { Data, Scene } from "../../scene/scene.ts";
import type { Position } from "../../solver/types.ts";
import { runColour, runShape } from "../palette.ts";
import { dots, line } from "../plot/datasets.ts";
import { evenly } from "../plot/interval.ts";
import { exactStroke } from "../plot/marks.ts";
import type { Parts } from "../plot/picture.ts";
import { type Point, pointsOf, type Viewport } from "../plot/viewport.ts";
import type { CurrentStep, Snapshot } from "../snapshot.ts";
import { type BestFit, shownFit } from "./best-fit.ts";
import { type Cloud, cloudDots, dotRadius, FEW } from "./cloud.ts";

/** These points all move on every frame, so large data is shown by an even sample, which the runs of a race share out. */
export const sampleSize = ({ data, runs }: Scene): number =>
  Math.min(data.y.length, Math.floor(400 / runs.length));

export class Agreement {
  readonly data: Data;
  readonly #rows: number[];
  readonly #features: Float64Array[];
  readonly #actual: Float64Array;

  constructor(data: Data, count: number) {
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

  /** The diagonal, and where the exact fit puts each point. */
  still(viewport: Viewport, snapshot: Snapshot): Parts {
    const { palette, area } = viewport;
    const fit = shownFit(snapshot);
    const along = evenly(area.x, 30);
    const diagonal = pointsOf(along, along);
    const exact = fit ? pointsOf(this.#actual, this.cloud(fit, fit.position).y) : [];
    const radius = Math.max(2.5, dotRadius(exact.length) - 1);
    const avoid = exact.length <= FEW ? [...diagonal, ...exact] : diagonal;
    return [
      line(viewport, "diagonal", exactStroke(viewport), diagonal),
      dots(viewport, "exact fit", { radius, stroke: palette.muted, shape: "crossRot" }, exact),
      { text: snapshot.text.perfectFit, colour: palette.ink, at: diagonal.slice(2), gap: 14, avoid },
      { text: `× ${snapshot.text.exactFit}`, colour: palette.muted, at: [[area.x[0], area.y[1]]] },
    ];
  }

  moving(viewport: Viewport, { result }: Snapshot, { states, worked }: CurrentStep, chosen: number): Parts {
    if (!result) return null;
    const { palette } = viewport;
    const clouds = states.map(({ position }) => this.cloud(result, position));
    const batch = new Set(
      worked && worked.rowCount < result.best.rowsUsed ? worked.rows.map(({ row }) => row) : [],
    );
    const { x, y } = clouds[chosen];
    const ringed = this.#rows.flatMap((row, index): Point[] =>
      batch.has(row) ? [[x[index], y[index]]] : [],
    );
    return [
      clouds.map((cloud, run) =>
        cloudDots(viewport, `run ${run}`, cloud, this.data, {
          fill: runColour(palette, run),
          ...(clouds.length > 1 && { shape: runShape(palette, run) }),
        }),
      ),
      dots(viewport, "batch", { radius: dotRadius(y.length) + 3, stroke: palette.ink, width: 2 }, ringed),
    ];
  }
}
