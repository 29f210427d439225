/** Points on the fit chart, wherever their coordinates came from. */
import { isHeldOut } from "../../scene/points.ts";
import type { Data } from "../../scene/scene.ts";
import type { Pen, Pixel, Style } from "../plot/pen.ts";

export interface Cloud {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** The row of each point, where they are only a sample of the data. */
  readonly rows?: readonly number[];
}

/** Past each of these counts, dots would overlap, so they are made smaller. */
const FEW = 40;
const MANY = 300;

export const dotRadius = (count: number): number => (count <= FEW ? 5.5 : count <= MANY ? 3.5 : 2);

/** Held-out points are hollow. `lifted` is a row to leave out. */
export function drawCloud(pen: Pen, { x, y, rows }: Cloud, data: Data, colour: string, lifted = -1): void {
  const radius = dotRadius(y.length);
  const solid: Pixel[] = [];
  const hollow: Pixel[] = [];
  y.forEach((value, index) => {
    const [row, at] = [rows?.[index] ?? index, pen.pixel(x[index], value)];
    if (row === lifted) return;
    if (y.length <= 100) pen.reserve(at, radius + 2);
    (isHeldOut(data, row) ? hollow : solid).push(at);
  });
  const style = { fill: colour, alpha: y.length > FEW ? 0.65 : 1 };
  // At the smallest size a square passes for a circle, and costs a fraction as much.
  if (y.length > MANY) pen.squares(solid, 3, style);
  else pen.dots(solid, radius, style);
  pen.dots(hollow, Math.max(2.5, radius - 1), hollowStyle(pen));
}

const hollowStyle = ({ palette }: Pen): Style => ({
  fill: palette.surface,
  stroke: palette.warning,
  width: 2,
});

/** The point being dragged. */
export interface Lifted {
  readonly row: number;
  readonly values: readonly number[];
}

/** At full size, so that it can be seen even among a million. */
export function drawLifted(pen: Pen, data: Data, { row, values }: Lifted): void {
  const at = pen.pixel(values[0], values[1]);
  const radius = dotRadius(0);
  pen.reserve(at, radius + 2);
  pen.dot(at, radius, isHeldOut(data, row) ? hollowStyle(pen) : { fill: pen.palette.ink });
}

/** The row of the nearest point within `reach` pixels, or null. */
export function nearestRow(pen: Pen, { x, y, rows }: Cloud, at: Pixel, reach: number): number | null {
  const [atX, atY] = pen.value(at);
  const [across, up] = pen.grain.map((size) => 1 / size);
  let nearest = -1;
  let least = reach * reach;
  for (let index = 0; index < y.length; index++) {
    const dx = (x[index] - atX) * across;
    const dy = (y[index] - atY) * up;
    if (dx * dx + dy * dy <= least) {
      least = dx * dx + dy * dy;
      nearest = index;
    }
  }
  return nearest < 0 ? null : (rows?.[nearest] ?? nearest);
}
