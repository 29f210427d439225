import { html, nothing, type TemplateResult } from "lit";
import { type Cause, findCause } from "../../scene/causes.ts";
import { differences } from "../../scene/compare.ts";
import { type Cure, findCure } from "../../scene/cures.ts";
import { withValues } from "../../scene/edits.ts";
import type { Job } from "../../solver/job.ts";
import { button } from "../controls/inputs.ts";
import type { Result, RunResult, Task } from "../lab.ts";
import { formatCount } from "../numbers.ts";
import { runNumber } from "../palette.ts";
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
    if (!ended) for (const name of ["cause", "cure"]) this.task(name).clear();
    const number = runNumber(this.lab.palette, this.chosen);
    const invitation =
      canEditPoints(this.lab) && scene.view.panels.includes("fit") ? text.invitation : text.invitationLocked;
    const progress = state.step === 0 ? invitation : describeGap(text, state.cost, result.problem.best.cost);

    return html`<div class="verdict ${ended ? run.verdict : ""}">
        ${racing ? html`<span class="badge run${number}">${number}</span>` : nothing}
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
    const { text, actions, cancelled, inGesture } = this.lab;
    const run = runs.find(({ verdict }) => verdict === "running");
    if (!run) return nothing;
    if (cancelled)
      return html`<div class="row">${text.cancelledAt(formatCount(run.steps))}${button(text.resume, actions.resume)}</div>`;
    return html`<div class="row busy">
      ${text.working}<progress aria-label=${text.working} value=${run.steps} max=${run.descent.settings.maxSteps}></progress>
      ${inGesture ? nothing : button(text.cancel, actions.cancel)}
    </div>`;
  }

  #outcome(result: Result, run: RunResult): TemplateResult {
    const { text } = this.lab;
    const toggleWhy = (): void => {
      this.#whyOpen = !this.#whyOpen;
      this.refresh();
      this.updateComplete.then(() => this.querySelector(".why")?.scrollIntoView({ block: "nearest" }));
    };
    const finding = this.#trial<Cause>("cause", findCause, result, run);
    const cause = finding.progress === null ? finding.value : null;
    return html`<p><strong>${text.verdicts[run.verdict]}${text.colon}</strong>${describeOutcome(text, result, this.chosen, cause)}</p>
      <div class="row">
        ${this.#cure(result, run)}
        <button type="button" class="quiet" aria-expanded=${this.#whyOpen} @click=${toggleWhy}>${text.whyQuestion}</button>
      </div>`;
  }

  /** Tries other settings on a run that did not converge. */
  #trial<T>(
    name: string,
    find: (...run: Parameters<typeof findCure>) => Job<T | null>,
    { problem, scene }: Result,
    { descent, verdict }: RunResult,
  ): Task<T | null> {
    const task = this.task<T | null>(name);
    if (verdict === "converged" || this.lab.inGesture) task.clear();
    else task.want([problem, descent], () => find(problem, scene.runs[this.chosen], descent));
    return task;
  }

  #cure(result: Result, run: RunResult): Content {
    const { text, actions } = this.lab;
    const task = this.#trial<Cure>("cure", findCure, result, run);
    const cure = task.value;
    if (task.progress !== null) return html`<span class="busy">${text.findingCure}</span>`;
    if (!cure) return nothing;
    const apply = (): void => {
      // The button is about to go, and the keyboard's place with it.
      this.parentElement?.querySelector<HTMLElement>(".play")?.focus({ preventScroll: true });
      actions.seek(Infinity);
      // Exactly what was tried, so no preset gives way.
      actions.edit((scene) => withValues(scene, cure.values), { replay: true });
    };
    const before = result.scene.runs[this.chosen];
    const changes = differences([before, { ...before, ...cure.values }]).map((name) => text.fields[name]);
    return html`${button(text.cures[cure.name], apply, "primary cure")}
      <span class="note">${text.cureChanges(changes.join(text.comma))}</span>`;
  }
}
