import { html, nothing } from "lit";
import { rateUnder, withValues } from "../../scene/edits.ts";
import type { Values } from "../../scene/fields.ts";
import { withChoice } from "../../scene/presets.ts";
import { duplicateOf, withAddedRun, withoutChosenRun } from "../../scene/race.ts";
import { chosenIndex, chosenRun } from "../../scene/scene.ts";
import { METHODS } from "../../solver/catalog.ts";
import { LIMITS } from "../../solver/limits.ts";
import { iconButton, removeButton } from "../icons.ts";
import type { RunResult, Snapshot } from "../snapshot.ts";
import { runKey, runNames } from "../status/run-names.ts";
import type { Content } from "../view.ts";
import { button } from "./inputs.ts";

/** In a race: which run the sentence and the settings are about. */
export function runTabs(snapshot: Snapshot): Content {
  const { scene, result, text, actions } = snapshot;
  const choose = (run: number) => (): void => actions.edit((current) => withValues(current, { run }));
  const names = runNames(text, scene.runs, result, true);
  return html`<div class="row runs" role="group" aria-label=${text.runs}>
      ${scene.runs.map(({ number }, run) => {
        const name =
          names[run] === text.run(number) ? names[run] : text.run(number) + text.colon + names[run];
        return html`<button type="button" class="tab run${number}" aria-label=${name}
          aria-pressed=${run === chosenIndex(scene)} @click=${choose(run)}>${runKey(number)}${names[run]}</button>`;
      })}
      ${iconButton("plus", text.addRun, () => actions.edit(withAddedRun), scene.runs.length < LIMITS.runs)}
      ${removeButton(text.removeRun, () => actions.edit(withoutChosenRun))}
    </div>`;
}

/** While the chosen run is a copy of another, offers the settings most likely to be compared. */
export function offerDifference({ scene, text, actions }: Snapshot, { settings }: RunResult): Content {
  const run = chosenRun(scene);
  const original = duplicateOf(run, scene.runs);
  if (!original) return nothing;
  const { rivals, words } = text;
  const hasRate = !METHODS[run.method].findsRate;
  const rateTimes = (factor: number): Partial<Values> =>
    rateUnder(settings.schedule, Number((settings.rate * factor).toPrecision(2)));
  const scaling = run.scaling === "none" ? "standardize" : "none";
  const offers: (readonly [string, Partial<Values>] | false)[] = [
    ...(["plain", "momentum", "adam"] as const).map(
      (method) => method !== run.method && ([words.method[method], { method }] as const),
    ),
    hasRate && [rivals.faster, rateTimes(3)],
    hasRate && [rivals.slower, rateTimes(1 / 3)],
    hasRate &&
      (run.batchSize === null ? [rivals.oneRow, { batchSize: 1 }] : [rivals.allRows, { batchSize: null }]),
    [words.scaling[scaling], { scaling }],
  ];
  const take = (values: Partial<Values>) => (): void =>
    actions.edit((current) => withChoice(current, values), { replay: true });
  return html`<div class="chips rivals" role="group" aria-label=${rivals.label}>
      <span>${rivals.same(run.number, original.number)}</span>
      ${offers.map((offer) => (offer ? button(offer[0], take(offer[1])) : nothing))}
    </div>`;
}

export function startRace({ text, actions }: Snapshot): Content {
  return button(text.startRace, () => actions.edit(withAddedRun), "start-race once");
}
