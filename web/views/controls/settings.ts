import { html, nothing } from "lit";
import { chosenRun, parameterCount } from "../../scene/scene.ts";
import { DESCENT_DEFAULTS, METHODS } from "../../solver/catalog.ts";
import type { Settings } from "../../solver/types.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Content } from "../view.ts";
import { axisNames } from "./axis-names.ts";
import { field } from "./field.ts";
import { checkbox, group } from "./inputs.ts";

const CONSTANTS = Object.keys(DESCENT_DEFAULTS.constants) as (keyof typeof DESCENT_DEFAULTS.constants)[];

/** The settings that a beginner can do without. Each appears only where it has an effect. */
export function settingsDrawer(snapshot: Snapshot, settings: Settings | undefined): Content {
  const { scene, result, text, actions } = snapshot;
  const run = chosenRun(scene);
  const sampled = run.batchSize !== null;
  const decays = settings?.schedule === "inverse-time" || settings?.schedule === "exponential";
  const zeros = Array(parameterCount(scene)).fill(0).join(" ");
  const constants = CONSTANTS.filter((name) => METHODS[run.method].constants[name] !== null);
  const whiten = (checked: boolean): void => actions.setField("scaling", checked ? "whiten" : "standardize");
  const model = [
    field(snapshot, "intercept"),
    field(snapshot, "ridge"),
    scene.model.loss === "huber" ? field(snapshot, "delta", result?.best.delta) : nothing,
    checkbox(text.whiten, run.scaling === "whiten", whiten),
    scene.view.locked ? nothing : axisNames(snapshot),
  ];
  const descent = [
    field(snapshot, "start", zeros),
    field(snapshot, "batchSize", text.allRows),
    sampled ? [field(snapshot, "sampling"), field(snapshot, "seed")] : nothing,
    constants.map((name) => field(snapshot, name, settings?.[name])),
    field(snapshot, "schedule", run.schedule === "auto" ? settings?.schedule : null),
    decays ? field(snapshot, "decay", settings.decay) : nothing,
  ];
  const stopping = [
    field(snapshot, "stopRule"),
    run.stopRule === "never" ? nothing : field(snapshot, "stopTolerance", settings?.stopTolerance),
    field(snapshot, "maxSteps", settings?.maxSteps),
    scene.runs.length > 1 ? field(snapshot, "raceBy") : nothing,
  ];
  const charts = (
    ["notation", "residuals", "costScale", "stepScale", "contourValues", "arrows"] as const
  ).map((name) => field(snapshot, name));
  const groups = Object.entries({ model, descent, stopping, charts });
  return html`<div class="settings">
    ${groups.map(([name, fields]) => group(text.groups[name as keyof typeof text.groups], fields))}
  </div>`;
}
