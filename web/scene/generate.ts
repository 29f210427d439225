import { randomLcg, randomNormal } from "d3-random";
import type { Job } from "../solver/job.ts";
import { LIMITS } from "../solver/limits.ts";
import { RULES, type Rule } from "../solver/rules.ts";
import { makeLabels } from "./data.ts";
import type { Data } from "./scene.ts";

export interface Recipe {
  readonly shape: "line" | "curve" | "outliers";
  readonly count: number;
  /** The standard deviation of the noise added to y. */
  readonly noise: number;
  readonly seed: number;
}

export const RECIPE_RULES: Record<keyof Recipe, Rule> = {
  shape: { words: ["line", "curve", "outliers"] },
  count: { range: { min: 1, max: LIMITS.rows, whole: true } },
  noise: { range: { min: 0, max: 1e6 } },
  seed: RULES.seed,
};

/** Keeps a slice to a small part of a frame. */
const ROWS_PER_SLICE = 10_000;

/** Points with x in [0, 10) about y = 3 + 2x, or about a wave. With outliers, every tenth is far too high. */
export function* generate({ shape, count, noise, seed }: Recipe): Job<Data> {
  const uniform = randomLcg(seed);
  const normal = randomNormal.source(uniform)(0, noise);
  const round = (value: number): number => Math.round(value * 1e4) / 1e4;
  const [x, y] = [new Float64Array(count), new Float64Array(count)];
  // Near seeds give near first draws.
  uniform();
  for (let row = 0; row < count; row++) {
    x[row] = round(10 * uniform());
    const trend = shape === "curve" ? 8 + x[row] + 6 * Math.sin(0.75 * x[row]) : 3 + 2 * x[row];
    const stray = shape === "outliers" && row % 10 === 2 ? 15 + 20 * uniform() : 0;
    y[row] = round(trend + stray + normal());
    if ((row + 1) % ROWS_PER_SLICE === 0) yield row / count;
  }
  return { x: [x], y, labels: makeLabels(1, []), heldOut: [] };
}
