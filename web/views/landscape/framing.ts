/** How much of the landscape is drawn. */
import type { Interval, Space } from "../../solver/types.ts";
import { type Area, around, extent, middle, padded, span } from "../plot/interval.ts";
import type { Size } from "../plot/picture.ts";
import type { Result } from "../snapshot.ts";

/** One parameter's values at the optimum and along the paths, leaving out wherever a run was costlier than at its start. */
export function reachOf({ best, runs }: Result, space: Space, parameter: number): Interval {
  const paths = runs.map(({ trace }) =>
    trace.path[space][parameter].filter((_, sample) => trace.cost[sample] <= trace.cost[0]),
  );
  return extent([best.position[space][parameter]], ...paths) as Interval;
}

/** Up to this ratio of steepness the axes have one scale, so that a bowl is round and steps cross contours squarely. */
const EQUAL_SCALES_WITHIN = 3;

/** An axis is widened no more than this to open the valley, or the path would be lost in it. */
const MOST_WIDENING = 4;

/** `steepness` is that of each of the pair. Beyond equal scales, the axes are scaled to open the valley. */
export function frameLandscape(
  result: Result,
  space: Space,
  pair: readonly number[],
  steepness: readonly number[],
  { width, height, font }: Size,
): Area {
  const ranges = pair.map((parameter) => {
    const reach = reachOf(result, space, parameter);
    // There is room beyond the optimum too, so that contours are seen to close round it.
    const best = result.best.position[space][parameter];
    const beyond = best + (best - middle(reach)) * 0.9;
    return padded(extent(reach, [beyond]) as Interval, 0.1);
  });
  const ratio = steepness[0] / steepness[1];
  const alike = Math.abs(Math.log(ratio)) < Math.log(EQUAL_SCALES_WITHIN);
  // A parameter that changes nothing has no steepness to go by.
  if (!(ratio > 1e-150 && ratio < 1e150)) return { x: ranges[0], y: ranges[1] };
  const lengths = [
    Math.max(width - 5 * font.size, 50),
    Math.max(height - 5 * font.size, 50) * (alike ? 1 : ratio),
  ];
  const grain = Math.max(...ranges.map((range, axis) => span(range) / lengths[axis]));
  const [x, y] = ranges.map((range, axis) => {
    const width = Math.min(grain * lengths[axis], alike ? Infinity : MOST_WIDENING * span(range));
    return around(middle(range), width / 2);
  });
  return { x, y };
}

/** As far again on the other side of the optimum. */
export function frameProfile(result: Result, space: Space): Interval {
  const [best] = result.best.position[space];
  const [low, high] = reachOf(result, space, 0);
  const radius = Math.max(best - low, high - best);
  return padded([best - radius, best + radius], 0.08);
}
