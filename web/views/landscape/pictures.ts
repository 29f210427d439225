/** The landscape as contours over two parameters, or as the curve J(w) for one. */
import type { Contour, Interval, Position, Space, State, Trace } from "../../solver/types.ts";
import { runColour } from "../palette.ts";
import { evenly, span } from "../plot/interval.ts";
import { drawOptimum, drawPathAhead, drawPathSoFar, drawRunners } from "../plot/marks.ts";
import { distance, type Pen, type Pixel } from "../plot/pen.ts";
import type { CurrentStep, Result, Snapshot } from "../snapshot.ts";

/** The cost as the landscape draws it. The two kinds of landscape differ only in this. */
export interface CostMap {
  draw(pen: Pen): void;
  place(pen: Pen, position: Position, cost: number): Pixel;
  path(pen: Pen, trace: Trace): Pixel[];
  drawSlope(pen: Pen, snapshot: Snapshot, state: State, colour: string): void;
}

/** The arrow shows only a direction, since the gradient's size spans many powers of ten. */
const ARROW_PIXELS = 46;

export function contourMap(
  space: Space,
  [across, up]: readonly number[],
  contours: readonly Contour[],
): CostMap {
  const place = (pen: Pen, position: Position): Pixel =>
    pen.pixel(position[space][across], position[space][up]);
  return {
    place,
    path: (pen, { path }) => pen.pixels(path[space][across], path[space][up]),
    draw(pen): void {
      const { contour } = pen.palette;
      // The outermost ring lies beyond the chart.
      const rings = contours.slice(0, -1).map(({ x, y }) => pen.pixels(x, y));
      rings.forEach((ring, level) => {
        pen.polygon(
          ring,
          { fill: contour, alpha: 0.5 * (1 - level / rings.length) ** 1.5 },
          rings[level - 1],
        );
        pen.line([...ring, ring[0]], { stroke: contour, alpha: 0.8 });
      });
    },
    drawSlope(pen, { scene, text }, { position, gradient }): void {
      if (!scene.view.arrows) return;
      const from = place(pen, position);
      const [dx, dy] = [gradient[space][across] / pen.grain[0], -gradient[space][up] / pen.grain[1]];
      const length = Math.hypot(dx, dy) / ARROW_PIXELS;
      if (!(length > 0 && length < Infinity)) return;
      const to: Pixel = [from[0] + dx / length, from[1] + dy / length];
      pen.arrow(from, to, pen.palette.warning);
      pen.label(to, text.gradient, pen.palette.warning, 5);
    },
  };
}

export interface Profile {
  readonly range: Interval;
  readonly costs: Float64Array;
}

export function profileMap(space: Space, { range, costs }: Profile): CostMap {
  return {
    place: (pen, position, cost) => pen.pixel(position[space][0], cost),
    path: (pen, { path, cost }) => pen.pixels(path[space][0], cost),
    draw: (pen) =>
      pen.line(pen.pixels(evenly(range, costs.length), costs), { stroke: pen.palette.contour, width: 2.5 }),
    drawSlope(pen, { text }, { position, cost, gradient }): void {
      const [[w], [slope]] = [position[space], gradient[space]];
      const reach = span(pen.area.x) / 7;
      const tangent = pen.pixels([w - reach, w + reach], [cost - slope * reach, cost + slope * reach]);
      pen.line(tangent, { stroke: pen.palette.warning, width: 1.5 });
      const end = tangent.findLast((at) => pen.shows(at));
      if (end) pen.label(end, text.tangent, pen.palette.warning, 5);
    },
  };
}

export const startOf = ({ path }: Trace): Position => ({
  raw: path.raw.map((values) => values[0]),
  scaled: path.scaled.map((values) => values[0]),
  whitened: path.whitened.map((values) => values[0]),
});

/** Draws the whole paths and the optimum. Returns a function that draws the runs at the playhead. */
export function drawPaths(
  pen: Pen,
  snapshot: Snapshot,
  result: Result,
  map: CostMap,
  chosen: number,
): (pen: Pen, current: CurrentStep) => void {
  const { text, scene } = snapshot;
  const { best } = result;
  const paths = result.runs.map(({ trace }) => map.path(pen, trace));

  paths.forEach((path, run) => {
    drawPathAhead(pen, run, path);
    pen.dot(path[0], 9, { stroke: runColour(pen.palette, run), width: 2 });
  });
  drawOptimum(pen, map.place(pen, best.position, best.cost), text.best);
  if (paths[chosen]) pen.label(paths[chosen][0], text.start, pen.palette.ink, 12);

  return (pen, { states, worked }) => {
    const places = states.map((state, run) => {
      const now = map.place(pen, state.position, state.cost);
      const colour = runColour(pen.palette, run);
      drawPathSoFar(pen, run, result.runs[run].trace, paths[run], state.step, now);
      if (run === chosen) map.drawSlope(pen, snapshot, state, colour);
      if (run === chosen && worked && scene.view.arrows) {
        const next = map.place(pen, worked.next, state.cost);
        if (distance(now, next) > 8) pen.arrow(now, next, pen.palette.ink);
        if (distance(now, next) > 8) pen.label(next, text.nextStep, pen.palette.ink, 5);
      }
      return now;
    });
    drawRunners(pen, places, chosen);
  };
}
