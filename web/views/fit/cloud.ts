/** Points on the fit chart, wherever their coordinates came from. */
import { bisectLeft } from "d3-array";
import type { Data } from "../../scene/scene.ts";
import type { Pen, Pixel } from "../plot/pen.ts";

export interface Cloud {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** The row of each point, where they are only a sample of the data. */
  readonly rows?: readonly number[];
}

export const isHeldOut = ({ heldOut }: Data, row: number): boolean =>
  heldOut[bisectLeft(heldOut, row)] === row;

export const dotRadius = (count: number): number => (count <= 40 ? 5.5 : count <= 300 ? 3.5 : 2);

/** Held-out points are hollow. */
export function drawCloud(pen: Pen, { x, y, rows }: Cloud, data: Data, colour: string): void {
  const radius = dotRadius(y.length);
  const solid = { fill: colour, alpha: y.length > 40 ? 0.65 : 1 };
  const hollow = { fill: pen.palette.surface, stroke: pen.palette.warning, width: 2 };
  y.forEach((value, index) => {
    const at = pen.pixel(x[index], value);
    if (y.length <= 100) pen.reserve(at, radius + 2);
    if (isHeldOut(data, rows?.[index] ?? index)) pen.dot(at, Math.max(2.5, radius - 1), hollow);
    // At this size a square passes for a circle, and costs a fraction as much.
    else if (radius <= 2 && pen.shows(at))
      pen.rectangle([Math.round(at[0] - 1.5), Math.round(at[1] - 1.5)], 3, 3, colour, solid.alpha);
    else pen.dot(at, radius, solid);
  });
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
