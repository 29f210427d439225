import { html, nothing, type TemplateResult } from "lit";
import type { Position, State } from "../../solver/types.ts";
import { formatEquation } from "../notation.ts";
import { formatNumber } from "../numbers.ts";
import { runNumber } from "../palette.ts";
import type { Snapshot } from "../snapshot.ts";

/** In characters. Longer ones are set smaller, and scroll. */
const LONG_EQUATION = 48;

function equationAt({ result, queries, text }: Snapshot, position: Position | undefined): string {
  const equation = result && position && queries.equation(result, position);
  return equation ? formatEquation(result.scene, text, equation) : "";
}

/** That of the best fit or, until that is known, of its estimate. */
export function bestEquation(snapshot: Snapshot): string {
  const { result, estimate } = snapshot;
  return estimate
    ? formatEquation(estimate.scene, snapshot.text, estimate.equation)
    : equationAt(snapshot, result?.best.position);
}

/** The key under the fit chart: a run's line as it stands, and the best one. */
export function equations(
  snapshot: Snapshot,
  best: string,
  run: number,
  state: State | undefined,
): TemplateResult {
  const { text, scene, result, estimate } = snapshot;
  const bestName = estimate ? text.sampleFit : text.bestFit;
  const long = best.length > LONG_EQUATION;
  const r2 = result?.best.r2 ?? null;
  return html`<div class="equations ${long ? "long" : ""}">
    <span class="key run${runNumber(snapshot.palette, run)}">${text.now}</span>
    <div role="group" aria-label=${text.now} tabindex=${long ? 0 : nothing}>
      <span class="equation now">${equationAt(snapshot, state?.position)}</span>
    </div>
    <span class="key best">${bestName}</span>
    <div role="group" aria-label=${bestName} tabindex=${long ? 0 : nothing}>
      <span class="equation ${estimate ? "estimate" : "best"}">${best}</span>
    </div>
    ${r2 === null ? nothing : html`<span class="r2">${text.r2(formatNumber(r2, 3), scene.model.intercept)}</span>`}
  </div>`;
}
