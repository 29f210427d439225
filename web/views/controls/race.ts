import { html, nothing } from "lit";
import { withoutChosenRun, withRival, withValues } from "../../scene/edits.ts";
import { chosenIndex } from "../../scene/scene.ts";
import { LIMITS } from "../../solver/limits.ts";
import { iconButton } from "../icons.ts";
import type { Lab } from "../lab.ts";
import type { Content } from "../view.ts";
import { button } from "./inputs.ts";

/** In a race: which run the controls below are about. */
export function runTabs({ scene, text, actions }: Lab): Content {
  if (scene.runs.length === 1) return nothing;
  const choose = (run: number) => (): void => actions.edit((current) => withValues(current, { run }));
  return html`<div class="row" role="group" aria-label=${text.runs}>
    <span class="grow">${text.runs}</span>
    ${scene.runs.map(
      (_, run) => html`<button type="button" class="square tab run${run + 1}" aria-label=${text.run(run + 1)}
        aria-pressed=${run === chosenIndex(scene)} @click=${choose(run)}>${run + 1}</button>`,
    )}
    ${iconButton("plus", text.addRun, () => actions.edit(withRival), scene.runs.length < LIMITS.runs)}
    ${iconButton("close", text.removeRun, () => actions.edit(withoutChosenRun))}
  </div>`;
}

export function startRace({ scene, text, actions }: Lab): Content {
  return scene.runs.length === 1 ? button(text.addRun, () => actions.edit(withRival), "start-race") : nothing;
}
