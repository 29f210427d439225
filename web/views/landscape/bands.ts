/** The cost over an area, as nested regions that each lie below one level. */
import { range } from "d3-array";
import { contours } from "d3-contour";
import type { Job } from "../../solver/job.ts";
import type { Interval, Space } from "../../solver/types.ts";
import { type Area, contains, evenly, extent, padded, span } from "../plot/interval.ts";
import { type Point, pointsOf } from "../plot/viewport.ts";
import type { Queries } from "../queries.ts";
import type { Result } from "../snapshot.ts";

export interface Band {
  /** The cost along its edge. */
  readonly cost: number;
  /** Its outlines and holes. */
  readonly rings: readonly Point[][];
}

export interface Bands {
  /** The lowest first. */
  readonly bands: readonly Band[];
  /** The costs that they span. */
  readonly costs: Interval;
  /** The lowest band does not hold the optimum. */
  readonly offCentre?: boolean;
  /** For one parameter: the curve J(w). */
  readonly curve?: Point[];
}

const LEVELS = 12;
/** A sample every ten pixels or so, between which d3 interpolates. */
const GRID = 56;
/** A sample every two or three pixels. An odd count puts one on the optimum. */
const PROFILE_SAMPLES = 161;

export type Pair = readonly [number, number];

/** Rings cast from the optimum are exact however thin the valley. Far from it, too few of them pass through the view. */
export function mapBands(
  queries: Queries,
  result: Result,
  space: Space,
  pair: Pair,
  area: Area,
): Job<Bands | null> {
  const near = [area.x, area.y].every((shown, axis) => {
    const best = result.best.position[space][pair[axis]];
    return contains(padded(shown, 0.3), [best, best]);
  });
  return (near && result.best.certainty === "exact" ? ringBands : gridBands)(
    queries,
    result,
    space,
    pair,
    area,
  );
}

export function* ringBands(
  queries: Queries,
  result: Result,
  space: Space,
  pair: Pair,
  area: Area,
): Job<Bands | null> {
  const rings = yield* queries.contours(result, space, pair, [area.x, area.y]);
  if (!rings) return null;
  const bands = rings.map(({ cost, x, y }) => ({ cost, rings: [pointsOf(x, y)] }));
  return { bands, costs: [result.best.cost, bands[bands.length - 1].cost] };
}

function* gridBands(
  queries: Queries,
  result: Result,
  space: Space,
  pair: Pair,
  area: Area,
): Job<Bands | null> {
  const costs = yield* queries.surface(result, space, pair, [area.x, area.y], GRID);
  return costs && (yield* bandsOfGrid(costs, result.best.cost, area));
}

/** `costs` is a square grid over the area, row by row from the bottom. */
export function* bandsOfGrid(costs: Float64Array, lowest: number, { x, y }: Area): Job<Bands> {
  const side = Math.sqrt(costs.length);
  // The root of the excess rises evenly up a valley's wall, so it interpolates well. d3 outlines what is above a level.
  const depths = Array.from(costs, (cost) => -Math.sqrt(Math.max(0, cost - lowest)));
  const [shallowest, deepest] = extent(depths) as Interval;
  const outline = contours().size([side, side]);
  // d3 puts each sample in the middle of a unit square.
  const place = ([column, row]: number[]): Point => [
    x[0] + (span(x) * (column - 0.5)) / (side - 1),
    y[0] + (span(y) * (row - 0.5)) / (side - 1),
  ];
  const bands: Band[] = [];
  for (const depth of evenly([deepest, shallowest], LEVELS + 1).slice(1)) {
    const rings = outline.contour(depths, depth).coordinates.flat();
    bands.push({ cost: lowest + depth ** 2, rings: rings.map((ring) => ring.map(place)) });
    yield bands.length / LEVELS;
  }
  return { bands, costs: extent(costs) as Interval, offCentre: deepest < (shallowest - deepest) / LEVELS };
}

/** The bands fill the hollow of the curve. */
export function* profileBands(
  queries: Queries,
  result: Result,
  space: Space,
  shown: Interval,
): Job<Bands | null> {
  const heights = yield* queries.profile(result, space, 0, shown, PROFILE_SAMPLES);
  if (!heights) return null;
  const costs = extent(heights) as Interval;
  const curve = pointsOf(evenly(shown, PROFILE_SAMPLES), heights);
  const bands = range(1, LEVELS + 1).map((level) => {
    const cost = costs[0] + span(costs) * (level / LEVELS) ** 2;
    const under = curve.map(([w, height]): Point => [w, Math.min(height, cost)]);
    return { cost, rings: [[[shown[0], cost], ...under, [shown[1], cost]] as Point[]] };
  });
  return { bands, costs, curve };
}
