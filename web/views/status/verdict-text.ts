/** A run's outcome in words, with this data's numbers. */
import type { Text } from "../../locales/index.ts";
import { inNarrowValley } from "../../scene/cures.ts";
import type { Result } from "../lab.ts";
import { formatAmount, formatCost, formatCount, formatShort } from "../numbers.ts";

/** Past this many times the best cost, a percentage says less than the two costs themselves. */
const MAX_RATIO = 10;

export function describeGap(text: Text, cost: number, best: number, excess = cost - best): string {
  const ratio = excess / best;
  if (ratio > 0 && ratio < MAX_RATIO) return text.costAbove(formatShort(100 * ratio, ratio < 1 ? 2 : 3));
  return text.costAndBest(formatCost(cost), formatCost(best));
}

function cause(text: Text, { scene, problem, runs }: Result, index: number): string {
  const { descent, verdict } = runs[index];
  const { rate, batchSize } = descent.settings;
  const { largestStableRate: limit, bestRate } = descent.insight;
  const sampled = batchSize < problem.best.rowsUsed;

  if (verdict === "diverged") {
    return limit !== null && rate >= limit
      ? text.causes.unstable(formatShort(rate), formatShort(limit))
      : text.causes.tooLarge;
  }
  if (verdict === "hovering") return sampled ? text.causes.noise : text.causes.fixedRate;
  if (inNarrowValley(descent))
    return scene.runs[index].scaling === "none" ? text.causes.unscaled : text.causes.alike;
  if (verdict === "stopped-early") return text.causes.looseRule;
  return bestRate !== null && rate < bestRate / 10 ? text.causes.tooSmall : text.causes.fewSteps;
}

/** The sentence that follows the verdict's name. */
export function describeOutcome(text: Text, result: Result, index: number): string {
  const { verdict, steps, trace } = result.runs[index];
  if (verdict === "converged")
    return steps ? text.convergedAfter(steps, formatCount(steps)) : text.startedAtBest;
  const last = trace.cost.length - 1;
  const gap =
    verdict === "diverged"
      ? text.costGrew
      : describeGap(text, trace.cost[last], result.problem.best.cost, trace.excess[last]);
  return text.sentences(gap, cause(text, result, index));
}

/** The paragraphs behind "Why?". */
export function explainOutcome(text: Text, { scene, problem, runs }: Result, index: number): string[] {
  const { descent, verdict } = runs[index];
  const { conditionNumber, largestStableRate, bestRate, forecastSteps, noiseFloor } = descent.insight;
  const { stopRule } = scene.runs[index];
  const { why } = text;
  const rate = formatShort(descent.settings.rate);
  const ruleFired = verdict === "stopped-early" && (stopRule === "step" || stopRule === "gradient");
  return [
    verdict === "converged" && why.converged,
    ruleFired && why[stopRule](formatShort(descent.settings.stopTolerance)),
    verdict === "out-of-steps" && why.stepLimit(formatCount(descent.settings.maxSteps)),
    largestStableRate !== null && why.stability(formatShort(largestStableRate), rate),
    bestRate !== null && why.bestRate(formatShort(bestRate)),
    conditionNumber !== null && (conditionNumber < 3 ? why.bowl : why.valley)(formatAmount(conditionNumber)),
    forecastSteps !== null && why.forecast(formatAmount(Number(Math.ceil(forecastSteps).toPrecision(2)))),
    noiseFloor && why.noise(formatShort(noiseFloor)),
    scene.model.loss === "absolute" && why.corners,
    problem.best.dependent.length > 0 && why.flat,
    scene.model.loss === "squared" && why.half,
    why.realTraining,
  ].filter((paragraph): paragraph is string => typeof paragraph === "string");
}
