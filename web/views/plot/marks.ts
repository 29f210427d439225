/** The marks that mean the same in every panel. */
import { bisectRight, cross, range } from "d3-array";
import type { Trace } from "../../solver/types.ts";
import { runColour, runDashes, runNumber } from "../palette.ts";
import { clamp } from "./interval.ts";
import type { Pen, Pixel, Style } from "./pen.ts";

export const bestStyle = (pen: Pen): Style => ({
  stroke: pen.palette.ink,
  width: 1.5,
  dash: [6, 5],
  alpha: 0.8,
});

export const runStyle = (pen: Pen, run: number, width = 2.5): Style => ({
  stroke: runColour(pen.palette, run),
  dash: runDashes(pen.palette, run),
  width,
});

/** A path with more visible corners than this is a tangle, which reads better, and draws much faster, as a hairline. */
const MAX_UNTANGLED = 220;

/** Past this many steps, their dots run together. */
const MAX_DOTTED_STEPS = 60;

/** Leaves out points that would not be seen: a long run's last thousand can share one pixel. */
function thinned(path: Pixel[]): Pixel[] {
  let last: Pixel = [Infinity, Infinity];
  return path.filter((point, index) => {
    const visible =
      index === path.length - 1 || Math.abs(point[0] - last[0]) + Math.abs(point[1] - last[1]) > 2.5;
    if (visible) last = point;
    return visible;
  });
}

/** The whole of a run's path, faintly, so that one sees where it is going. */
export function drawPathAhead(pen: Pen, run: number, path: Pixel[]): void {
  const seen = thinned(path);
  pen.line(seen, { ...runStyle(pen, run, 1), alpha: 0.55 });
  if (seen.length <= MAX_UNTANGLED) pen.reserveAlong(seen);
}

/** The path as far as `step`, given as a pixel per sample of the trace, and the run's place `now`. */
export function drawPathSoFar(
  pen: Pen,
  run: number,
  trace: Trace,
  path: Pixel[],
  step: number,
  now: Pixel,
): void {
  const travelled = thinned([...path.slice(0, bisectRight(trace.steps, step)), now]);
  pen.line(travelled, runStyle(pen, run, travelled.length > MAX_UNTANGLED ? 1 : 2));
  if (step <= MAX_DOTTED_STEPS) pen.dots(travelled, 2, { fill: runColour(pen.palette, run) });
}

/** Each run's place, with the chosen one on top. In a race they bear their numbers. One that is off the chart is a ring at its edge. */
export function drawRunners(pen: Pen, places: readonly (Pixel | undefined)[], chosen: number): void {
  const { context, palette, box } = pen;
  const racing = places.length > 1;
  for (const run of range(places.length).sort((a, b) => Number(a === chosen) - Number(b === chosen))) {
    const [at, colour] = [places[run], runColour(palette, run)];
    if (!at) continue;
    if (!pen.shows(at)) {
      const edge: Pixel = [
        clamp(at[0], [box.left + 5, box.right - 5]),
        clamp(at[1], [box.top + 5, box.bottom - 5]),
      ];
      pen.dot(edge, 4, { fill: palette.surface, stroke: colour, width: 2 });
      continue;
    }
    pen.dot(at, racing ? 8 : 6, { fill: colour, stroke: palette.surface, width: 1.5 });
    if (!racing) continue;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = palette.surface;
    context.fillText(String(runNumber(palette, run)), at[0], at[1] + 0.5);
  }
}

export function drawOptimum(pen: Pen, at: Pixel, label: string): void {
  pen.cross(at, 5, { stroke: pen.palette.ink, width: 2 });
  if (pen.shows(at)) pen.label(at, label, pen.palette.ink);
}

/** A level line across the chart at the best cost. */
export function drawBestCost(pen: Pen, placed: number, label: string): void {
  const [, y] = pen.pixel(0, placed);
  pen.line(
    [
      [pen.box.left, y],
      [pen.box.right, y],
    ],
    bestStyle(pen),
  );
  // Under the line if there is room, since no training cost goes there.
  const anchors = cross(
    [23, 0],
    [0, 0.3, 0.6],
    (drop, share): Pixel => [pen.box.left + share * (pen.box.right - pen.box.left), y + drop],
  );
  pen.labelAny(anchors, label, pen.palette.ink, 7);
}
