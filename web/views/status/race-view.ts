import { html, nothing } from "lit";
import { formatAmount, formatCost, formatCount } from "../numbers.ts";
import type { RunResult } from "../snapshot.ts";
import { stepsPerPass } from "../timeline.ts";
import { type Content, View } from "../view.ts";
import { runKey, runNames } from "./run-names.ts";
import { verdictName } from "./verdict-text.ts";

/** How each run of a race stands. */
export class RaceView extends View {
  protected override readonly followsPlayhead = true;

  override render(): Content {
    const { result, text, presenting } = this.snapshot;
    if (!result || !this.current) return nothing;
    const names = runNames(text, result.scene.runs, result, presenting);
    const sampled = result.runs.some((_, index) => stepsPerPass(result, index) > 1);
    // A slide has no column of steps, and the steps that a run needed are what a race is about.
    const outcome = (run: RunResult): string =>
      presenting && run.verdict === "converged"
        ? `✓ ${text.stepCount(run.steps, formatCount(run.steps))}`
        : verdictName(text, result, run);
    return html`<table class="race ${sampled ? "" : "whole-batches"}" aria-label=${text.raceResults}>
      <thead><tr>
        <th class="words">${text.runs}</th><th class="steps">${text.step}</th><th class="epochs">${text.passes}</th>
        <th>${text.panels.cost}</th><th class="words">${text.outcome}</th>
      </tr></thead>
      <tbody>${this.current.states.map(({ step, cost }, index) => {
        const run = result.runs[index];
        const { number } = result.scene.runs[index];
        return html`<tr>
          <th scope="row" class="words run${number}"><span class="row">${runKey(number)}${names[index]}</span></th>
          <td class="steps">${formatCount(step)}</td>
          <td class="epochs">${formatAmount(step / stepsPerPass(result, index))}</td>
          <td class="cost">${formatCost(cost)}</td>
          <td class="words">${step === run.steps ? outcome(run) : step ? text.verdicts.running : ""}</td>
        </tr>`;
      })}</tbody>
    </table>`;
  }
}
