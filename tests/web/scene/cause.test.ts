import { expect, it } from "vitest";
import { firstScene, lessonScene } from "../../../web/lessons/index.ts";
import { housePrices, noisyLine } from "../../../web/lessons/points.ts";
import { makeScene, withValues } from "../../../web/scene/edits.ts";
import { finish } from "../../../web/solver/job.ts";
import { finished } from "./support.ts";

function causeOf(scene, index) {
  const { descent } = finished(scene, index);
  expect(descent.verdict).not.toBe("converged");
  return finish(descent.cause());
}

const [opening, houses] = [firstScene(), makeScene(housePrices)];

it.each([
  ["small-rate", { method: "adam", rate: 1e-7 }, houses],
  ["small-rate", { method: "adam", rate: 1e-7 }, opening],
  ["small-rate", { loss: "absolute", rate: 1e-7 }, houses],
  ["small-rate", { loss: "absolute", rate: 1e-7 }, opening],
  ["small-rate", { degree: 2, rate: 1e-9 }, opening],
  ["fast-decay", { schedule: "exponential", decay: 0.1 }, opening],
  ["fast-decay", { schedule: "exponential", decay: 0.1 }, houses],
  ["few-steps", { maxSteps: 3 }, houses],
  ["few-steps", { method: "adam", maxSteps: 20 }, houses],
  ["few-steps", { method: "momentum", rate: 0.1, maxSteps: 50 }, houses],
  ["few-steps", { method: "momentum", rate: 0.5, maxSteps: 20 }, houses],
  ["loose-rule", { stopRule: "gradient", stopTolerance: 100 }, houses],
  ["large-rate", { rate: 2.5 }, houses],
  ["large-rate", { rate: 1.9999, maxSteps: 100 }, houses],
  ["large-rate", { loss: "huber", scaling: "none", rate: 0.1, batchSize: 1 }, houses],
  ["fixed-rate", { loss: "absolute", rate: 500 }, houses],
  ["noise", { rate: 0.1, batchSize: 1 }, makeScene(noisyLine)],
  ["alike-terms", { degree: 12 }, makeScene(noisyLine)],
])("the cause is %s for %j", (cause, values, scene) => {
  expect(causeOf(withValues(scene, values))).toBe(cause);
});

it.each([
  ["houses-batch", 0, "unscaled"],
  ["houses-stochastic", 0, "lucky-batch"],
  ["scaling", 0, "unscaled"],
  ["learning-rate", 0, "small-rate"],
  ["learning-rate", 2, "large-rate"],
  ["batch-size", 0, "noise"],
  ["batch-size", 1, "noise"],
])("in the lesson %s, the cause of run %i is the one that its answer gives", (id, index, cause) => {
  expect(causeOf(lessonScene(id), index)).toBe(cause);
});

it("names no cause where no one change helps", () => {
  expect(causeOf(withValues(houses, { rate: 1e-12, maxSteps: 0 }))).toBeNull();
});
