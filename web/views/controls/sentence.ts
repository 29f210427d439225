/** The model, the data and the method as the sentence says them, and the menus of the first and the last. */
import { range } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { wordFor } from "../../locales/index.ts";
import { valuesOf } from "../../scene/fields.ts";
import { chosenRun } from "../../scene/scene.ts";
import { WORDS } from "../../solver/catalog.ts";
import { LIMITS } from "../../solver/limits.ts";
import { isHousing } from "../column-names.ts";
import { formatCount } from "../numbers.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Content } from "../view.ts";
import { type Choices, checkbox, group } from "./inputs.ts";

export function modelWords({ scene: { data, model }, text }: Snapshot): string {
  const shape = data.x.length > 1 ? text.linearModel : text.shape(model.degree, model.intercept);
  const remarks = [model.loss !== "squared" && text.losses[model.loss], model.ridge > 0 && text.ridged];
  return text.remarked(shape, remarks.filter(Boolean).join(text.comma));
}

export function dataWords({ scene: { data }, text }: Snapshot): string {
  return (isHousing(data.labels) ? text.housePrices : text.pointCount)(
    data.y.length,
    formatCount(data.y.length),
  );
}

export function methodWords({ scene, text }: Snapshot): string {
  const { method, batchSize } = chosenRun(scene);
  const sampled = batchSize !== null && batchSize < scene.data.y.length;
  if (method === "plain")
    return text.descents[!sampled ? "batch" : batchSize === 1 ? "stochastic" : "miniBatch"];
  return text.remarked(
    text.methodInSentence(text.words.method[method], method),
    sampled ? text.batchesOf(formatCount(batchSize)) : "",
  );
}

/** Picking one closes the menu, which would otherwise hide what the choice does. */
function choices(
  { scene, text, actions }: Snapshot,
  name: "degree" | "loss" | "method",
  all: Choices,
  close: () => void,
): TemplateResult {
  const pick = (value: string) => (): void => {
    actions.setField(name, value);
    close();
  };
  const chosen = String(valuesOf(scene)[name]);
  const buttons = all.map(
    ([value, words]) =>
      html`<button type="button" aria-pressed=${value === chosen} @click=${pick(value)}>${words}</button>`,
  );
  return group(text.fields[name], html`<div class="chips">${buttons}</div>`);
}

const wordsOf = ({ text }: Snapshot, name: "loss" | "method"): Choices =>
  WORDS[name].map((word) => [word, wordFor(text, name, word)]);

export function modelMenu(snapshot: Snapshot, close: () => void): Content {
  const degrees: Choices = range(1, LIMITS.degree + 1).map((degree) => [
    String(degree),
    snapshot.text.degree(degree),
  ]);
  return [
    snapshot.scene.data.x.length > 1 ? nothing : choices(snapshot, "degree", degrees, close),
    choices(snapshot, "loss", wordsOf(snapshot, "loss"), close),
  ];
}

export function methodMenu(snapshot: Snapshot, close: () => void): Content {
  const { scene, text, actions } = snapshot;
  const { scaling } = chosenRun(scene);
  const standardize = (checked: boolean): void =>
    actions.setField("scaling", checked ? "standardize" : "none");
  return [
    choices(snapshot, "method", wordsOf(snapshot, "method"), close),
    checkbox(
      scaling === "whiten" ? text.standardizeAndWhiten : text.cures.standardize,
      scaling !== "none",
      standardize,
    ),
  ];
}
