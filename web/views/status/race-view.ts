import { html } from "lit";
import type { State } from "../../solver/types.ts";
import { formatAmount, formatCost, formatCount } from "../numbers.ts";
import type { Result } from "../snapshot.ts";
import { stepsPerPass } from "../timeline.ts";
import { type Content, View } from "../view.ts";
import { runKey, runNames } from "./run-names.ts";
import { verdictName } from "./verdict-text.ts";

/** How each run of a race stands. */
export class RaceView extends View {
  protected override readonly followsPlayhead = true;

  override render(): Content {
    const { result, scene, text, presenting } = this.snapshot;
    // The rows are there before their figures, so that the table has its height from the start.
    const { runs } = result?.scene ?? scene;
    const names = runNames(text, runs, result, presenting);
    const sampled = runs.some(({ batchSize }) => batchSize !== null);
    return html`<table class="race ${sampled ? "" : "whole-batches"}" aria-label=${text.raceResults}>
      <thead><tr>
        <th class="words">${text.runs}</th><th class="steps">${text.step}</th><th class="epochs">${text.passes}</th>
        <th>${text.panels.cost}</th><th class="words">${text.outcome}</th>
      </tr></thead>
      <tbody>${runs.map(({ number }, index) => {
        const state = this.current?.states[index];
        const [steps, epochs, cost, outcome] = result && state ? this.#figures(result, index, state) : [];
        return html`<tr>
          <th scope="row" class="words run${number}"><span class="row">${runKey(number)}${names[index]}</span></th>
          <td class="steps">${steps}</td><td class="epochs">${epochs}</td><td class="cost">${cost}</td><td class="words">${outcome}</td>
        </tr>`;
      })}</tbody>
    </table>`;
  }

  #figures(result: Result, index: number, { step, cost }: State): string[] {
    const { text, presenting } = this.snapshot;
    const run = result.runs[index];
    // A slide has no column of steps, and the steps that a run needed are what a race is about.
    const verdict =
      presenting && run.verdict === "converged"
        ? `✓ ${text.stepCount(run.steps, formatCount(run.steps))}`
        : verdictName(text, result, run);
    const outcome = step === run.steps ? verdict : step ? text.verdicts.running : "";
    return [formatCount(step), formatAmount(step / stepsPerPass(result, index)), formatCost(cost), outcome];
  }
}
