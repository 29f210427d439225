/** Which coordinates the landscape is drawn in, and how much of it. */
import { chosenRun, type Scene } from "../../scene/scene.ts";
import { SPACE_OF } from "../../solver/catalog.ts";
import type { Interval, Space } from "../../solver/types.ts";
import type { Size } from "../plot/axes-canvas.ts";
import { type Area, around, extent, middle, padded, span } from "../plot/interval.ts";
import type { Result } from "../snapshot.ts";

export const shownSpace = (scene: Scene): Space =>
  scene.view.space === "auto" ? SPACE_OF[chosenRun(scene).scaling] : scene.view.space;

/** One parameter's values at the optimum and along the paths, leaving out wherever a run was costlier than at its start. */
function reachOf({ best, runs }: Result, space: Space, parameter: number): Interval {
  const paths = runs.map(({ trace }) =>
    trace.path[space][parameter].filter((_, sample) => trace.cost[sample] <= trace.cost[0]),
  );
  return extent([best.position[space][parameter]], ...paths) as Interval;
}

/** Up to this ratio between the axes' scales, they are made equal, so that a bowl is round and steps cross contours squarely. */
const EQUAL_SCALES_WITHIN = 5;

export function frameLandscape(
  result: Result,
  space: Space,
  pair: readonly [number, number],
  size: Size,
): Area {
  const [x, y] = pair.map((parameter) => {
    const reach = reachOf(result, space, parameter);
    // There is room beyond the optimum too, so that it is seen to lie in a hollow.
    const best = result.best.position[space][parameter];
    const beyond = best + (best - middle(reach)) * 0.6;
    return padded(extent(reach, [beyond]) as Interval, 0.14);
  });
  const [width, height] = [Math.max(size.width - 60, 50), Math.max(size.height - 42, 50)];
  const grains = [span(x) / width, span(y) / height];
  const grain = Math.max(...grains);
  if (space === "raw" && grain > EQUAL_SCALES_WITHIN * Math.min(...grains)) return { x, y };
  return { x: around(middle(x), (grain * width) / 2), y: around(middle(y), (grain * height) / 2) };
}

/** As far again on the other side of the optimum. */
export function frameProfile(result: Result, space: Space, parameter = 0): Interval {
  const best = result.best.position[space][parameter];
  const [low, high] = reachOf(result, space, parameter);
  const radius = Math.max(best - low, high - best);
  return padded([best - radius, best + radius], 0.08);
}

/** The optimum is in the middle, and in scaled space the floor is square, so that a round bowl looks it. */
export function frameSurface(result: Result, space: Space, pair: readonly [number, number]): Area {
  const ranges = pair.map((parameter) => frameProfile(result, space, parameter));
  const radius = Math.max(...ranges.map(span)) / 2;
  const [x, y] = space === "raw" ? ranges : ranges.map((range) => around(middle(range), radius));
  return { x, y };
}
