import { html, nothing, type TemplateResult } from "lit";
import { differences } from "../../scene/compare.ts";
import { withValues } from "../../scene/edits.ts";
import { isWhitenedByPreset } from "../../scene/presets.ts";
import type { Task } from "../../scheduler/task.ts";
import { button } from "../controls/inputs.ts";
import { formatCount } from "../numbers.ts";
import { runNumber } from "../palette.ts";
import { canEditPoints } from "../points.ts";
import type { Diagnosis } from "../queries.ts";
import type { Result, RunResult } from "../snapshot.ts";
import { isAtEnd } from "../timeline.ts";
import { type Content, View } from "../view.ts";
import { raceTable } from "./race-table.ts";
import { describeGap, describeOutcome, explainOutcome } from "./verdict-text.ts";

/** How the chosen run is doing and, at its end, the verdict, the cure and the reasons. */
export class VerdictView extends View {
  protected override readonly followsPlayhead = true;
  #whyOpen = false;

  override render(): TemplateResult {
    const { result, text, scene } = this.snapshot;
    const { run, state, current } = this;
    if (!result || !run || !state || !current) {
      const nothingToFit = this.snapshot.result === null && scene.data.y.length <= scene.data.heldOut.length;
      return html`<div class="verdict"><p>${nothingToFit ? text.noPoints : ""}</p></div>`;
    }
    const racing = result.runs.length > 1;
    const ended = isAtEnd(run, state);
    if (!ended) this.task("diagnosis").clear();
    const number = runNumber(this.snapshot.palette, this.chosen);
    const invitation =
      canEditPoints(this.snapshot) && scene.view.panels.includes("fit")
        ? text.invitation
        : text.invitationLocked;
    const progress = state.step === 0 ? invitation : describeGap(text, state.cost, result.best.cost);

    return html`<div class="verdict ${ended ? run.verdict : ""}">
        ${racing ? html`<span class="badge run${number}">${number}</span>` : nothing}
        ${ended ? this.#outcome(result, run) : html`<p>${progress}</p>`} ${this.#working(result)}
      </div>
      ${isWhitenedByPreset(result.scene.runs[this.chosen]) ? html`<p class="note whitened">${text.whitenedForYou}</p>` : nothing}
      ${
        ended && this.#whyOpen
          ? html`<ul class="why">${explainOutcome(text, result, this.chosen).map((reason) => html`<li>${reason}</li>`)}</ul>`
          : nothing
      }
      ${racing ? raceTable(text, result, current) : nothing}`;
  }

  /** While a long run is still being worked out ahead of the playhead. */
  #working({ runs }: Result): Content {
    const { text, actions, cancelled, inGesture } = this.snapshot;
    const run = runs.find(({ verdict }) => verdict === "running");
    if (!run) return nothing;
    if (cancelled)
      return html`<div class="row">${text.cancelledAt(formatCount(run.steps))}${button(text.resume, actions.resume)}</div>`;
    return html`<div class="row busy">
      ${text.working}<progress aria-label=${text.working} value=${run.steps} max=${run.settings.maxSteps}></progress>
      ${inGesture ? nothing : button(text.cancel, actions.cancel)}
    </div>`;
  }

  #outcome(result: Result, run: RunResult): TemplateResult {
    const { text } = this.snapshot;
    const toggleWhy = (): void => {
      this.#whyOpen = !this.#whyOpen;
      this.refresh();
      this.updateComplete.then(() => this.querySelector(".why")?.scrollIntoView({ block: "nearest" }));
    };
    const diagnosis = this.#diagnose(run);
    const cause = diagnosis.progress === null ? (diagnosis.value?.cause ?? null) : null;
    return html`<p><strong>${text.verdicts[run.verdict]}${text.colon}</strong>${describeOutcome(text, result, this.chosen, cause)}</p>
      <div class="row">
        ${this.#cure(result, diagnosis)}
        <button type="button" class="quiet" aria-expanded=${this.#whyOpen} @click=${toggleWhy}>${text.whyQuestion}</button>
      </div>`;
  }

  /** Finds why a run did not converge, and what would cure it. */
  #diagnose(run: RunResult): Task<Diagnosis> {
    const { inGesture, queries } = this.snapshot;
    const task = this.task<Diagnosis>("diagnosis");
    if (run.verdict === "converged" || inGesture) task.clear();
    else task.start([run.id], () => queries.diagnose(run));
    return task;
  }

  #cure(result: Result, { progress, value }: Task<Diagnosis>): Content {
    const { text, actions } = this.snapshot;
    const cure = value?.cure;
    if (progress !== null) return html`<span class="busy">${text.findingCure}</span>`;
    if (!cure) return nothing;
    const apply = (): void => {
      // The button is about to be removed, which would lose the keyboard's focus.
      this.parentElement?.querySelector<HTMLElement>(".play")?.focus({ preventScroll: true });
      actions.seek(Infinity);
      // Not `withChoice`, which would reset presets: the run must be exactly the one that was tried.
      actions.edit((scene) => withValues(scene, cure.values), { replay: true });
    };
    const before = result.scene.runs[this.chosen];
    const changes = differences([before, { ...before, ...cure.values }]).map((name) => text.fields[name]);
    return html`${button(text.cures[cure.name], apply, "primary cure")}
      <span class="note">${text.cureChanges(changes.join(text.comma))}</span>`;
  }
}
