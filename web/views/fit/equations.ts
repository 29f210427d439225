import { html, nothing, type TemplateResult } from "lit";
import type { Position, State } from "../../solver/types.ts";
import type { Lab } from "../lab.ts";
import { formatEquation, shownEquation } from "../notation.ts";
import { formatNumber } from "../numbers.ts";
import { runNumber } from "../palette.ts";

/** In characters. Longer ones are set smaller, and scroll. */
const LONG_EQUATION = 48;

function equationAt({ result }: Lab, position: Position | undefined): string {
  if (!result || !position) return "";
  return formatEquation(result.scene, shownEquation(result.problem, result.scene.data, position));
}

export const bestEquation = (lab: Lab): string => equationAt(lab, lab.result?.problem.best.position);

/** The key under the fit chart: a run's line as it stands, and the best one. */
export function equations(lab: Lab, best: string, run: number, state: State | undefined): TemplateResult {
  const { text, scene, result } = lab;
  const long = best.length > LONG_EQUATION;
  const r2 = result?.problem.best.r2 ?? null;
  return html`<div class="equations ${long ? "long" : ""}">
    <span class="key run${runNumber(lab.palette, run)}">${text.now}</span>
    <div role="group" aria-label=${text.now} tabindex=${long ? 0 : nothing}>
      <span class="equation now">${equationAt(lab, state?.position)}</span>
    </div>
    <span class="key best">${text.bestFit}</span>
    <div role="group" aria-label=${text.bestFit} tabindex=${long ? 0 : nothing}>
      <span class="equation best">${best}</span>
    </div>
    ${r2 === null ? nothing : html`<span class="aside">${text.r2(formatNumber(r2, 3), scene.model.intercept)}</span>`}
  </div>`;
}
