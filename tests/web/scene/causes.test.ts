import { expect, it } from "vitest";
import { firstScene, lessonScene } from "../../../web/lessons/index.ts";
import { housePrices, noisyLine } from "../../../web/lessons/points.ts";
import { findCause } from "../../../web/scene/causes.ts";
import { makeScene, withValues } from "../../../web/scene/edits.ts";
import { finish } from "../../../web/solver/job.ts";
import { finished } from "./support.ts";

function causeOf(scene, index) {
  const { problem, run, descent } = finished(scene, index);
  expect(descent.verdict).not.toBe("converged");
  return finish(findCause(problem, run, descent));
}

const [opening, houses] = [firstScene(), makeScene(housePrices)];

it.each([
  ["tooSmall", { method: "adam", rate: 1e-7 }, houses],
  ["tooSmall", { method: "adam", rate: 1e-7 }, opening],
  ["tooSmall", { loss: "absolute", rate: 1e-7 }, houses],
  ["tooSmall", { loss: "absolute", rate: 1e-7 }, opening],
  ["tooSmall", { degree: 2, rate: 1e-9 }, opening],
  ["fastDecay", { schedule: "exponential", decay: 0.1 }, opening],
  ["fastDecay", { schedule: "exponential", decay: 0.1 }, houses],
  ["fewSteps", { maxSteps: 3 }, houses],
  ["fewSteps", { method: "adam", maxSteps: 20 }, houses],
  ["fewSteps", { method: "momentum", rate: 0.1, maxSteps: 50 }, houses],
  ["fewSteps", { method: "momentum", rate: 0.5, maxSteps: 20 }, houses],
  ["looseRule", { stopRule: "gradient", stopTolerance: 100 }, houses],
  ["tooLarge", { rate: 2.5 }, houses],
  ["tooLarge", { rate: 1.9999, maxSteps: 100 }, houses],
  ["tooLarge", { loss: "huber", scaling: "none", rate: 0.1, batchSize: 1 }, houses],
  ["fixedRate", { loss: "absolute", rate: 500 }, houses],
  ["noise", { rate: 0.1, batchSize: 1 }, makeScene(noisyLine)],
  ["alike", { degree: 12 }, makeScene(noisyLine)],
])("the cause is %s for %j", (cause, values, scene) => {
  expect(causeOf(withValues(scene, values))).toBe(cause);
});

it.each([
  ["houses-batch", 0, "unscaled"],
  ["houses-stochastic", 0, "luckyBatch"],
  ["scaling", 0, "unscaled"],
  ["learning-rate", 0, "tooSmall"],
  ["learning-rate", 2, "tooLarge"],
  ["batch-size", 0, "noise"],
  ["batch-size", 1, "noise"],
])("in the lesson %s, the cause of run %i is the one that its answer gives", (id, index, cause) => {
  expect(causeOf(lessonScene(id), index)).toBe(cause);
});

it("names no cause where no one change helps", () => {
  expect(causeOf(withValues(houses, { rate: 1e-12, maxSteps: 0 }))).toBeNull();
});
