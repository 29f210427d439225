/** A run's outcome in words, with this data's numbers. */

import type { Text } from "../../locales/index.ts";
import type { RunConfig } from "../../scene/scene.ts";
import { METHODS } from "../../solver/catalog.ts";
import type { State } from "../../solver/types.ts";
import { formatAmount, formatCost, formatCount, formatShort } from "../numbers.ts";
import type { Diagnosis } from "../queries.ts";
import type { Result, RunResult, Snapshot } from "../snapshot.ts";

type Cause = NonNullable<Diagnosis["cause"]>;

/** What stands in for a description of the result, while there is none. */
export function whyNoResult({ scene: { data }, cancelled, text }: Snapshot): string {
  if (data.y.length <= data.heldOut.length) return text.noPoints;
  return cancelled ? text.cancelled : text.noResultYet;
}

/** Past this many times the best cost, a percentage says less than the two costs themselves. */
const MAX_RATIO = 10;

export function describeGap(text: Text, cost: number, best: number, excess = cost - best): string {
  const ratio = excess / best;
  if (ratio > 0 && ratio < 1e-6) return text.costAbove("< 0.0001");
  if (ratio > 0 && ratio < MAX_RATIO) return text.costAbove(formatShort(100 * ratio, ratio < 1 ? 2 : 3));
  return text.costAndBest(formatCost(cost), formatCost(best));
}

/** A cost within this share of the lowest is as good as it, for any practical end. */
const NEAR = 0.01;
/** Where the lowest cost is about 0, this share of the fall from the start is. */
const NEAR_IN_FALL = 1e-6;

/** A run that simply used the steps that it was given, and ended near the optimum, has not failed. */
export function endedNear(
  { best }: Result,
  { verdict, steps, settings, trace: { excess } }: RunResult,
): boolean {
  const limit = Math.max(
    NEAR * best.cost,
    best.cost < NEAR_IN_FALL * excess[0] ? NEAR_IN_FALL * excess[0] : 0,
  );
  const usedUp = verdict === "out-of-steps" || (verdict === "hovering" && steps === settings.maxSteps);
  return usedUp && excess[excess.length - 1] <= limit;
}

export const verdictName = (text: Text, result: Result, run: RunResult): string =>
  run.verdict === "out-of-steps" && endedNear(result, run) ? text.finishedNear : text.verdicts[run.verdict];

/** What is happening at a step before the end. */
export function describeProgress(text: Text, result: Result, index: number, { step, cost }: State): string {
  const run = result.runs[index];
  const limit = result.scene.runs[index].method === "plain" ? stableLimit(result, run) : null;
  // What is left, after these steps, of the first jump across the valley.
  const swing = limit === null ? 0 : Math.max(0, (2 * run.settings.rate) / limit - 1) ** step;
  if (swing > 1) return text.pastLimit;
  return swing > 0.01 && run.settings.rate > 0.75 * (limit ?? 0)
    ? text.nearLimit
    : describeGap(text, cost, result.best.cost);
}

/** Two numbers, with as many digits as it takes to see that they differ. */
function toldApart(a: number, b: number): [string, string] {
  const digits = [3, 4, 5, 6, 8, 10].find((count) => formatShort(a, count) !== formatShort(b, count));
  return [formatShort(a, digits), formatShort(b, digits)];
}

/** The rate above which the run diverges. For any other kind of run, the solver's figure is only a cautious bound. */
export function stableLimit({ scene, best }: Result, { settings, insight }: RunResult): number | null {
  const exact =
    scene.model.loss === "squared" &&
    settings.batchSize === best.rowsUsed &&
    settings.schedule === "constant";
  return exact ? insight.largestStableRate : null;
}

function describeCause(text: Text, result: Result, run: RunResult, cause: Cause): string {
  const { rate } = run.settings;
  const limit = stableLimit(result, run) ?? Infinity;
  return cause === "large-rate" && rate > limit
    ? text.unstable(...toldApart(rate, limit))
    : text.causes[cause];
}

/** A sampled run spends most of its steps on calming its noise, so their count alone would mislead. */
function nearSince(text: Text, { best }: Result, { settings, trace, stepsToOptimum }: RunResult): string {
  if (settings.batchSize === best.rowsUsed) return "";
  const step = trace.steps[trace.excess.findLastIndex((excess) => excess > NEAR * best.cost) + 1];
  return step < stepsToOptimum / 2 ? text.nearSince(formatCount(Number(step.toPrecision(2)))) : "";
}

/** The sentences that follow the verdict's name. */
export function describeOutcome(text: Text, result: Result, index: number, cause: Cause | null): string {
  const run = result.runs[index];
  const { verdict, steps, trace } = run;
  if (verdict === "converged") {
    const needed = run.stepsToOptimum;
    return text.sentences(
      needed ? text.convergedAfter(needed, formatCount(needed)) : text.startedAtBest,
      needed < steps ? text.wentOn(formatCount(steps)) : steps ? "" : text.noStepToTake,
      nearSince(text, result, run),
    );
  }
  const last = trace.cost.length - 1;
  const gap =
    verdict === "diverged"
      ? text.costGrew
      : describeGap(text, trace.cost[last], result.best.cost, trace.excess[last]);
  if (verdict === "out-of-steps" && endedNear(result, run))
    return text.sentences(text.usedItsSteps(formatCount(steps)), gap);
  return text.sentences(gap, cause ? describeCause(text, result, run, cause) : "");
}

/** The other methods size their own steps, whatever the scale of the cost. */
const followsRate = (method: RunConfig["method"]): boolean =>
  !METHODS[method].adaptive && !METHODS[method].findsRate;

export const halfNote = ({ why }: Text, method: RunConfig["method"]): string =>
  followsRate(method) ? why.half : why.halfAlone;

/** The paragraphs behind "Why?". Until the run has `ended`, they keep its outcome to themselves. */
export function explainOutcome(text: Text, result: Result, index: number, ended = true): string[] {
  const { scene, best, runs } = result;
  const run = runs[index];
  const verdict = ended ? run.verdict : "running";
  const { conditionNumber, bestRate, forecastSteps, noiseFloor } = run.insight;
  const largestStableRate = stableLimit(result, run);
  const { stopRule, method } = scene.runs[index];
  const flat = best.dependent.length > 0;

  const squared = scene.model.loss === "squared";
  const { why } = text;
  const [rate, limit] = toldApart(run.settings.rate, largestStableRate ?? 0);
  const ruleFired = verdict === "stopped-early" && (stopRule === "step" || stopRule === "gradient");
  return [
    verdict === "converged" && (flat ? why.convergedOnOne : squared ? why.converged : why.convergedInCost),
    ruleFired && why[stopRule](formatShort(run.settings.stopTolerance)),
    verdict === "out-of-steps" && why.stepLimit(formatCount(run.settings.maxSteps)),
    largestStableRate !== null && why.stability(limit, rate),
    bestRate !== null &&
      followsRate(method) &&
      (bestRate > 0.97 * (largestStableRate ?? Infinity)
        ? why.bestNearLimit
        : why.bestRate(formatShort(bestRate))),
    squared &&
      conditionNumber !== null &&
      (conditionNumber < 3 ? why.bowl : why.valley)(formatAmount(conditionNumber)),
    forecastSteps !== null &&
      followsRate(method) &&
      why.forecast(forecastSteps, formatAmount(Number(Math.ceil(forecastSteps).toPrecision(2)))),
    verdict === "hovering" && noiseFloor && why.noise(formatShort(noiseFloor)),
    scene.model.loss === "absolute" && why.corners,
    flat && why.flat,
    squared && halfNote(text, method),
    ended && why.realTraining,
  ].filter((paragraph): paragraph is string => typeof paragraph === "string");
}
