import { html, type TemplateResult } from "lit";
import type { Snapshot } from "../snapshot.ts";

/** What J is for this model, in symbols and in words. */
export function costFormula({ scene: { model, view }, text }: Snapshot): TemplateResult {
  const [count, prediction] = view.notation === "theta" ? ["m", "h(x)"] : ["n", "ŷ"];
  const miss = `${prediction} − y`;
  const [divisor, term] = {
    squared: [`2${count}`, `(${miss})²`],
    absolute: [count, `|${miss}|`],
    huber: [count, `H(${miss})`],
  }[model.loss];
  const weights = view.notation === "theta" ? "θ′" : "w′";
  const penalty = model.ridge > 0 ? ` + ½λ Σ ${weights}²` : "";
  return html`<p class="formula">
      J = <span class="fraction"><span>1</span><span>${divisor}</span></span> ${`Σ ${term}${penalty}`}
    </p>
    <p>${text.sentences(text.costLegend(prediction, count), text.costMeans[model.loss], penalty && text.penaltyMeans)}</p>`;
}
