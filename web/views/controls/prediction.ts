import { html, nothing, type TemplateResult } from "lit";
import { describeBadCell } from "../../locales/errors.ts";

import type { Position } from "../../solver/types.ts";

import { shorten } from "../notation.ts";
import { formatNumber, parseCell } from "../numbers.ts";
import { View } from "../view.ts";
import { errorLine, labelled } from "./inputs.ts";

/** Type an x, and get y from the moving line and from the best one. */
export class PredictionView extends View {
  readonly #typed: string[] = [];

  override render(): TemplateResult {
    const { scene, result, text } = this.lab;
    const features = scene.data.labels.slice(0, -1);
    const values = features.map((label, index) => parseCell(this.#typed[index] ?? "", label));
    const bad = values.findIndex((value, index) => Number.isNaN(value) && this.#typed[index]?.trim());
    const predict = (position: Position): string =>
      formatNumber(
        result?.problem.predict(
          position,
          values.map((value) => Float64Array.of(value)),
        )[0] ?? null,
        Math.min(15, Math.max(6, result?.problem.equation(position).digits ?? 0)),
      );
    const type = (index: number) => (event: Event) => {
      this.#typed[index] = (event.target as HTMLInputElement).value;
      this.refresh();
    };
    return html`${features.map(({ name }, index) =>
      labelled(
        shorten(name),
        html`<input type="text" autocomplete="off" aria-invalid=${index === bad} @input=${type(index)} />`,
      ),
    )}
    ${errorLine(bad < 0 ? null : describeBadCell(text, this.#typed[bad], features[bad].kind))}
    ${
      result && this.state && !values.some(Number.isNaN)
        ? html`<dl class="figures">
          <dt>${text.bestFit}</dt><dd><output>${predict(result.problem.best.position)}</output></dd>
          <dt>${text.now}</dt><dd>${predict(this.state.position)}</dd>
        </dl>`
        : nothing
    }`;
  }
}
