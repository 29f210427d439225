/** The fit chart for one feature: the best curve, and each run's curve with its residuals. */

import { isHeldOut } from "../../scene/points.ts";
import { chosenIndex } from "../../scene/scene.ts";
import type { Position } from "../../solver/types.ts";
import { runColour } from "../palette.ts";
import { clamp, evenly } from "../plot/interval.ts";
import { bestStyle, drawRunners, runStyle } from "../plot/marks.ts";
import type { Pen, Pixel } from "../plot/pen.ts";
import { drawSampleNote } from "../sample-note.ts";
import type { CurrentStep, Result, Snapshot } from "../snapshot.ts";
import { type BestFit, shownFit } from "./best-fit.ts";
import { dotRadius } from "./cloud.ts";

/** More residuals than this are a smear that hides the points. */
const MAX_RESIDUALS = 300;

function curvePixels(pen: Pen, { predict, scene }: Omit<BestFit, "position">, position: Position): Pixel[] {
  const x = evenly(pen.area.x, scene.model.degree > 1 ? 150 : 41);
  return pen.pixels(x, predict(position, [x]));
}

/** The point that lies a share of the way along what can be seen of a curve. */
function along(pen: Pen, curve: Pixel[], share: number): Pixel | undefined {
  const seen = curve.filter((at) => pen.shows(at));
  return seen[Math.floor(share * seen.length)];
}

export function drawBest(pen: Pen, snapshot: Snapshot): void {
  const { text, estimate } = snapshot;
  const fit = shownFit(snapshot);
  if (!fit) return;
  if (estimate) drawSampleNote(pen, text, estimate.sample);
  const best = curvePixels(pen, fit, fit.position);
  pen.line(best, bestStyle(pen));
  pen.reserveAlong(best);
  pen.labelAny(
    best.filter((at) => pen.shows(at)).reverse(),
    estimate ? text.sampleFit : text.bestFit,
    pen.palette.ink,
    12,
  );
}

export function drawMoving(pen: Pen, snapshot: Snapshot, { states, worked }: CurrentStep): void {
  const { result, scene, text } = snapshot;
  if (!result) return;
  const chosen = chosenIndex(scene);

  const curves = states.map(({ position }, run) => {
    if (run === chosen) drawResiduals(pen, snapshot, result, position, runColour(pen.palette, run));
    const curve = curvePixels(pen, result, position);
    pen.line(curve, runStyle(pen, run));

    if (run === chosen && curve.every(([, y]) => y > pen.box.bottom || y < pen.box.top)) {
      const [x, y] = curve[curve.length >> 1];
      const words = y > pen.box.bottom ? `↓ ${text.lineBelow}` : `↑ ${text.lineAbove}`;
      pen.label([x - 60, clamp(y, [pen.box.top, pen.box.bottom])], words, runColour(pen.palette, run));
    }
    return curve;
  });
  if (curves.length > 1)
    drawRunners(
      pen,
      curves.map((curve, run) => along(pen, curve, 0.08 + 0.07 * run)),
      chosen,
    );

  if (worked && worked.rowCount < result.best.rowsUsed) {
    const { x, y } = scene.data;
    const ring = { stroke: runColour(pen.palette, chosen), width: 3 };
    for (const { row } of worked.rows) pen.dot(pen.pixel(x[0][row], y[row]), dotRadius(y.length) + 3, ring);
  }
}

function drawResiduals(
  pen: Pen,
  { scene }: Snapshot,
  { predict }: Result,
  position: Position,
  colour: string,
): void {
  const { data, view } = scene;
  if (view.residuals === "none" || data.y.length > MAX_RESIDUALS) return;
  const faintness = Math.min(1, 40 / data.y.length) ** 0.5;
  predict(position, data.x).forEach((predicted, row) => {
    const [x, y] = pen.pixel(data.x[0][row], data.y[row]);
    const rise = clamp(pen.pixel(0, predicted)[1] - y, [-5000, 5000]);
    if (Number.isNaN(rise) || isHeldOut(data, row)) return;
    pen.rectangle([x - 0.6, y], 1.2, rise, colour, 0.5 * faintness);
    if (view.residuals === "squares") pen.rectangle([x, y], Math.abs(rise), rise, colour, 0.11 * faintness);
  });
}
