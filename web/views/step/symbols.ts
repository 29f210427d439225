/** The letters of the worked step, in the scene's notation. */
import { html } from "lit";
import type { View } from "../../scene/scene.ts";
import type { Content } from "../view.ts";

export interface Letters {
  /** Any one parameter. */
  readonly parameter: string;
  readonly prediction: string;
  readonly rowCount: string;
  /** Adam's average of the gradients. */
  readonly moment: string;
}

/** Where m counts the rows, Adam's m is v, as it is in the courses that write θ. */
export const LETTERS: Record<View["notation"], Letters> = {
  wb: { parameter: "w", prediction: "ŷ", rowCount: "n", moment: "m" },
  theta: { parameter: "θ", prediction: "h(x)", rowCount: "m", moment: "v" },
};

export const subscript = (index: number): string =>
  String(index).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[+digit]);

/** A word or the e of an exponent, or else a Latin or Greek letter with any hat. */
const WORD_OR_LETTER = /([a-z]{2,}|[A-Za-z]{3,}|\de|[A-Za-z\u015d\u0177\u03b1-\u03c9]\u0302?)/;

/** Sets the letters of a formula in italics, and leaves its words, such as "mean", upright. */
export const italicized = (formula: string): Content =>
  formula
    .split(WORD_OR_LETTER)
    .map((part, index) => (index % 2 && !/^\w\w/.test(part) ? html`<i>${part}</i>` : part));
