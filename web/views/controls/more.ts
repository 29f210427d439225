import { nothing } from "lit";
import { chosenRun, type RunConfig } from "../../scene/scene.ts";
import type { Settings } from "../../solver/types.ts";
import { parameterNames } from "../notation.ts";
import type { Snapshot } from "../snapshot.ts";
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
export function moreFields(snapshot: Snapshot, settings: Settings | undefined): Content {
  const { scene, result, text } = snapshot;
  const run = chosenRun(scene);
  const sampled = run.batchSize !== null;
  const decays = settings?.schedule === "inverse-time" || settings?.schedule === "exponential";
  const zeros = parameterNames(scene)
    .map(() => 0)
    .join(" ");
  return [
    field(snapshot, "intercept"),
    field(snapshot, "ridge"),
    scene.model.loss === "huber" ? field(snapshot, "delta", result?.best.delta) : nothing,
    field(snapshot, "batchSize", text.allRows),
    sampled ? [field(snapshot, "sampling"), field(snapshot, "seed")] : nothing,
    CONSTANTS[run.method].map((name) => field(snapshot, name, settings?.[name])),
    field(snapshot, "schedule", run.schedule === "auto" ? settings?.schedule : null),
    decays ? field(snapshot, "decay", settings.decay) : nothing,
    field(snapshot, "start", zeros),
    field(snapshot, "stopRule"),
    run.stopRule === "never" ? nothing : field(snapshot, "stopTolerance", settings?.stopTolerance),
    field(snapshot, "maxSteps", settings?.maxSteps),
    scene.runs.length > 1 ? field(snapshot, "raceBy") : nothing,
    field(snapshot, "notation"),
    field(snapshot, "residuals"),
    field(snapshot, "arrows"),
  ];
}
