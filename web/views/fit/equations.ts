import { html, nothing, type TemplateResult } from "lit";
import type { Position, State } from "../../solver/types.ts";
import { formatEquation } from "../notation.ts";
import { formatNumber } from "../numbers.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Content } from "../view.ts";

function equationAt({ result, queries, text }: Snapshot, position: Position | undefined): string {
  const equation = result && position && queries.equation(result, position);
  return equation ? formatEquation(result.scene, text, equation) : "";
}

/** That of the exact fit or, until that is known, of its estimate. */
export function exactEquation(snapshot: Snapshot): string {
  const { result, estimate, text } = snapshot;
  return estimate
    ? formatEquation(estimate.scene, text, estimate.equation)
    : equationAt(snapshot, result?.best.position);
}

const termsOf = (equation: string): string[] => equation.split(/ (?=[+\u2212] )(?![^(]*\))/);

/** Whether it needs more than the line beside the title. Digits hardly count, so that a drag does not change the answer. */
export const isLong = (equation: string): boolean =>
  termsOf(equation).length > 2 || equation.length > 42 || equation.replace(/[\d.\u2212+]/g, "").length > 22;

/** Each term is kept whole, so that a line breaks before a sign. Past `most` terms, the rest are folded away. */
function folded(equation: string, most: number): string[] {
  const terms = termsOf(equation);
  return terms.length > most ? [...terms.slice(0, most - 1), "+ ⋯"] : terms;
}

export const countTerms = (equation: string): number => termsOf(equation).length;

const spans = (terms: string[]): TemplateResult[] => terms.map((term) => html`<span>${term}</span> `);

/** A run's line as it stands. It has the room of the `exact` one and a little more, so that nothing moves as its digits change. */
export function runEquation(
  snapshot: Snapshot,
  number: number,
  state: State | undefined,
  exact: string,
  most: number,
): TemplateResult {
  const room = [...folded(exact, most), "+ 0000"].map((term) => term.replaceAll(" ", "\u00a0")).join(" ");
  return html`<div class="running run${number}" data-room=${room}>
    <p class="equation now">${spans(folded(equationAt(snapshot, state?.position), most))}</p>
  </div>`;
}

/** The key to the dashed line. */
export function exactKey(
  { text, scene, result, estimate }: Snapshot,
  equation: string,
  most: number,
): Content {
  const r2 = result?.best.r2 ?? null;
  if (!equation) return nothing;
  return html`<span class="dashes">${estimate ? text.sampleFit : text.exactFit}</span>
    <span class="equation ${estimate ? "estimate" : "best"}">${spans(folded(equation, most))}</span>
    ${r2 === null ? nothing : html`<span class="r2">${text.r2(formatNumber(r2, 3), scene.model.intercept)}</span>`}`;
}
