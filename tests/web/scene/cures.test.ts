import { describe, expect, it } from "vitest";
import { arch, housePrices, noisyLine } from "../../../web/lessons/points.ts";
import { findCure } from "../../../web/scene/cures.ts";
import { makeScene } from "../../../web/scene/edits.ts";
import { generate } from "../../../web/scene/generate.ts";
import { descentOptions, modelOptions } from "../../../web/scene/solver-options.ts";
import { load } from "../../../web/solver/index.ts";
import { finish } from "../../../web/solver/job.ts";
import { finished } from "./support.ts";

const solver = await load();
const wave = finish(generate({ shape: "curve", count: 14, noise: 1, seed: 2 }));

describe("a cure", () => {
  it.each([
    [
      "stopped-early",
      "standardize",
      housePrices,
      {},
      { scaling: "none", rate: 1e-8, stopRule: "step", stopTolerance: 1e-5 },
    ],
    ["stopped-early", "keepGoing", housePrices, {}, { stopRule: "gradient", stopTolerance: 100 }],
    ["out-of-steps", "keepGoing", housePrices, {}, { maxSteps: 3 }],
    ["out-of-steps", "automaticRate", housePrices, {}, { rate: 1e-12, maxSteps: 100 }],
    ["diverged", "automaticRate", housePrices, {}, { rate: 2.5 }],
    ["hovering", "automaticRate", arch, { loss: "absolute" }, { rate: 0.5 }],
    ["hovering", "allRows", noisyLine, {}, { rate: 0.1, batchSize: 1, sampling: "replace" }],
    ["out-of-steps", "whiten", wave, { degree: 12 }, {}],
  ])("for a run that is %s is %s, and works", (verdict, name, data, model, settings) => {
    const scene = makeScene(data, { model, runs: [settings] });
    const { problem, run, descent } = finished(scene);
    const cure = finish(findCure(problem, run, finish(descent.cause())));

    expect([descent.verdict, cure.name]).toEqual([verdict, name]);
    const cured = solver.descend({
      ...modelOptions(data, scene.model),
      ...descentOptions({ ...run, ...cure.values }),
    });
    expect(cured.finish().verdict).toBe("converged");
  });
});
