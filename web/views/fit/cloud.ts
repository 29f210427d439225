/** Points on the fit chart, wherever their coordinates came from. */
import { isHeldOut } from "../../scene/points.ts";
import type { Data } from "../../scene/scene.ts";
import { type Dataset, dots, type Marker } from "../plot/datasets.ts";
import type { Pixel, Point, Viewport } from "../plot/viewport.ts";

export interface Cloud {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** The row of each point, where they are only a sample of the data. */
  readonly rows?: readonly number[];
}

/** Past each of these counts, dots would overlap, so they are made smaller. */
export const FEW = 40;
const MANY = 300;

export const dotRadius = (count: number): number => (count <= FEW ? 7 : count <= MANY ? 3.8 : 2.2);

type Look = Pick<Marker, "fill" | "shape">;

function markerFor({ palette, fineness }: Viewport, count: number, look: Look, heldOut: boolean): Marker {
  const radius = dotRadius(count) * (count <= FEW ? fineness : 1);
  if (heldOut)
    return {
      ...look,
      radius: Math.max(2.5, radius - 1.5),
      fill: palette.surface,
      stroke: palette.warning,
      width: 2,
    };
  if (count <= FEW) return { radius, ...look, stroke: palette.surface };
  // At the smallest size a square passes for a circle, and costs a fraction as much.
  return { radius, alpha: 0.65, shape: count > MANY ? "rect" : "circle", ...look };
}

/** Held-out points are hollow. `lifted` is a row to leave out. */
export function cloudDots(
  viewport: Viewport,
  label: string,
  { x, y, rows }: Cloud,
  data: Data,
  look: Look,
  lifted = -1,
): Dataset[] {
  const [solid, hollow]: Point[][] = [[], []];
  y.forEach((value, index) => {
    const row = rows?.[index] ?? index;
    if (row !== lifted) (isHeldOut(data, row) ? hollow : solid).push([x[index], value]);
  });
  return [
    dots(viewport, label, markerFor(viewport, y.length, look, false), solid),
    dots(viewport, `${label} held out`, markerFor(viewport, y.length, look, true), hollow),
  ];
}

/** The point being dragged. */
export interface Lifted {
  readonly row: number;
  readonly values: readonly number[];
}

/** At full size, so that it can be seen even among a million. */
export function liftedDot(viewport: Viewport, data: Data, { row, values: [x, y] }: Lifted): Dataset {
  return dots(
    viewport,
    "lifted",
    markerFor(viewport, 1, { fill: viewport.palette.ink }, isHeldOut(data, row)),
    [[x, y]],
  );
}

/** The row of the nearest point within `reach` pixels, or null. */
export function nearestRow(
  viewport: Viewport,
  { x, y, rows }: Cloud,
  at: Pixel,
  reach: number,
): number | null {
  const [atX, atY] = viewport.value(at);
  const [across, up] = viewport.grain.map((size) => 1 / size);
  let nearest = -1;
  let least = Math.max(reach, dotRadius(y.length) * viewport.magnification) ** 2;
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
