import { html, nothing, type TemplateResult } from "lit";
import { type Cure, findCure } from "../../scene/cures.ts";
import { button } from "../controls/inputs.ts";
import type { Result, RunResult } from "../lab.ts";
import { canEditPoints } from "../points.ts";
import { type Content, View } from "../view.ts";
import { raceTable } from "./race-table.ts";
import { describeGap, describeOutcome, explainOutcome } from "./verdict-text.ts";

/** How the chosen run is doing and, at its end, the verdict, the cure and the reasons. */
export class VerdictView extends View {
  #whyOpen = false;

  override render(): TemplateResult {
    const { result, text, scene } = this.lab;
    const { run, state, moment } = this;
    if (!result || !run || !state || !moment) {
      const nothingToFit = this.lab.result === null && scene.data.y.length <= scene.data.heldOut.length;
      return html`<div class="verdict"><p>${nothingToFit ? text.noPoints : ""}</p></div>`;
    }
    const racing = result.runs.length > 1;
    const ended = run.verdict !== "running" && state.step === run.steps;
    if (!ended) this.task("cure").clear();
    const invitation =
      canEditPoints(this.lab) && scene.view.panels.includes("fit") ? text.invitation : text.invitationLocked;
    const progress = state.step === 0 ? invitation : describeGap(text, state.cost, result.problem.best.cost);

    return html`<div class="verdict ${ended ? run.verdict : ""}">
        ${racing ? html`<span class="badge run${this.chosen + 1}">${this.chosen + 1}</span>` : nothing}
        ${ended ? this.#outcome(result, run) : html`<p>${progress}</p>`} ${this.#working(result)}
      </div>
      ${
        ended && this.#whyOpen
          ? html`<ul class="why">${explainOutcome(text, result, this.chosen).map((reason) => html`<li>${reason}</li>`)}</ul>`
          : nothing
      }
      ${racing ? raceTable(text, result, moment) : nothing}`;
  }

  /** While a long run is still being worked out ahead of the playhead. */
  #working({ runs }: Result): Content {
    const { text, actions, canUndo, inGesture } = this.lab;
    const run = runs.find(({ verdict }) => verdict === "running");
    if (!run) return nothing;
    return html`<div class="row busy">
      ${text.working}<progress aria-label=${text.working} value=${run.steps} max=${run.descent.settings.maxSteps}></progress>
      ${canUndo && !inGesture ? button(text.cancel, actions.undo) : nothing}
    </div>`;
  }

  #outcome(result: Result, run: RunResult): TemplateResult {
    const { text } = this.lab;
    const toggleWhy = (): void => {
      this.#whyOpen = !this.#whyOpen;
      this.refresh();
      this.updateComplete.then(() => this.querySelector(".why")?.scrollIntoView({ block: "nearest" }));
    };
    return html`<p><strong>${text.verdicts[run.verdict]}${text.colon}</strong>${describeOutcome(text, result, this.chosen)}</p>
      <div class="row">
        ${this.#cure(result, run)}
        <button type="button" class="quiet" aria-expanded=${this.#whyOpen} @click=${toggleWhy}>${text.whyQuestion}</button>
      </div>`;
  }

  #cure({ problem, scene }: Result, { descent, verdict }: RunResult): Content {
    const { text, inGesture, actions } = this.lab;
    const task = this.task<Cure | null>("cure");
    if (verdict === "converged" || inGesture) {
      task.clear();
      return nothing;
    }
    task.want([problem, descent], () => findCure(problem, scene.runs[this.chosen], descent));
    const cure = task.value;
    if (task.progress !== null) return html`<span class="busy">${text.findingCure}</span>`;
    if (!cure) return nothing;
    const apply = (): void => {
      // The button is about to go, and the keyboard's place with it.
      this.parentElement?.querySelector<HTMLElement>(".play")?.focus({ preventScroll: true });
      actions.seek(Infinity);
      this.set(cure.values, { replay: true });
    };
    return button(text.cures[cure.name], apply, "primary cure");
  }
}
