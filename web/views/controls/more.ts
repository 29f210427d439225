import { nothing } from "lit";
import { chosenRun, type RunConfig } from "../../scene/scene.ts";
import type { Settings } from "../../solver/types.ts";
import type { Lab } from "../lab.ts";
import { parameterNames } from "../notation.ts";
import type { Content } from "../view.ts";
import { field } from "./field.ts";

type Constant = "momentum" | "beta1" | "beta2" | "epsilon";

const CONSTANTS: Record<RunConfig["method"], Constant[]> = {
  plain: [],
  "line-search": [],
  momentum: ["momentum"],
  nesterov: ["momentum"],
  adagrad: ["epsilon"],
  rmsprop: ["beta2", "epsilon"],
  adam: ["beta1", "beta2", "epsilon"],
};

/** The settings that a beginner can do without. Each appears only where it has an effect. */
export function moreFields(lab: Lab, settings: Settings | undefined): Content {
  const { scene, result, text } = lab;
  const run = chosenRun(scene);
  const sampled = run.batchSize !== null;
  const decays = settings?.schedule === "inverse-time" || settings?.schedule === "exponential";
  const zeros = parameterNames(scene)
    .map(() => 0)
    .join(" ");
  return [
    field(lab, "intercept"),
    field(lab, "ridge"),
    scene.model.loss === "huber" ? field(lab, "delta", result?.problem.best.delta) : nothing,
    field(lab, "batchSize", text.allRows),
    sampled ? [field(lab, "sampling"), field(lab, "seed")] : nothing,
    CONSTANTS[run.method].map((name) => field(lab, name, settings?.[name])),
    field(lab, "schedule", run.schedule === "auto" ? settings?.schedule : null),
    decays ? field(lab, "decay", settings.decay) : nothing,
    field(lab, "start", zeros),
    field(lab, "stopRule"),
    run.stopRule === "never" ? nothing : field(lab, "stopTolerance", settings?.stopTolerance),
    field(lab, "maxSteps", settings?.maxSteps),
    scene.runs.length > 1 ? field(lab, "raceBy") : nothing,
    field(lab, "notation"),
    field(lab, "residuals"),
    field(lab, "arrows"),
  ];
}
