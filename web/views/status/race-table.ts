import { html, type TemplateResult } from "lit";
import { type Text, wordFor } from "../../locales/index.ts";
import { differences } from "../../scene/compare.ts";
import { formatField } from "../../scene/field-text.ts";
import { formatAmount, formatCost, formatCount, formatShort } from "../numbers.ts";
import type { CurrentStep, Result } from "../snapshot.ts";
import { stepsPerPass } from "../timeline.ts";

/** A run is known by the settings in which the runs differ. */
function distinguish(text: Text, { scene, runs }: Result, index: number): string {
  const phrases = differences(scene.runs).map((name) => {
    const value = scene.runs[index][name];
    if (name === "method" || name === "scaling") return wordFor(text, name, String(value));
    if (name === "rate") return `${text.fields.rate} ${formatShort(runs[index].settings.rate)}`;
    if (name === "batchSize" && value === null) return text.allRows;
    if (typeof value === "number") return `${text.fields[name]} ${formatAmount(value)}`;
    return value === null ? "" : `${text.fields[name]} ${wordFor(text, name, formatField(value))}`;
  });
  return phrases.filter(Boolean).join(text.comma) || text.run(scene.runs[index].number);
}

export function raceTable(text: Text, result: Result, { states }: CurrentStep): TemplateResult {
  const headings = [text.step, text.passes, text.panels.cost];
  return html`<div class="scroller" role="group" aria-label=${text.raceResults} tabindex="0"><table class="race">
    <thead><tr>
      <th class="words">${text.runs}</th>${headings.map((heading) => html`<th>${heading}</th>`)}<th class="words">${text.outcome}</th>
    </tr></thead>
    <tbody>${states.map(({ step, cost }, index) => {
      const { steps, verdict } = result.runs[index];
      const { number } = result.scene.runs[index];
      return html`<tr>
        <th scope="row" class="words"><span class="badge run${number}">${number}</span>${distinguish(text, result, index)}</th>
        <td>${formatCount(step)}</td>
        <td>${formatAmount(step / stepsPerPass(result, index))}</td>
        <td>${formatCost(cost)}</td>
        <td class="words">${step === steps ? text.verdicts[verdict] : step ? text.verdicts.running : ""}</td>
      </tr>`;
    })}</tbody>
  </table></div>`;
}
