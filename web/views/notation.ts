/** The names of parameters, and equations written with the data's own names. */
import type { Text } from "../locales/index.ts";
import type { Scene } from "../scene/scene.ts";
import type { Equation, Optimum, Space } from "../solver/types.ts";
import { symbolLabels } from "./column-names.ts";
import { formatCell, formatNumber } from "./numbers.ts";

type Terms = Pick<Scene, "data" | "model">;

const respell = (value: number | string, digits: string): string =>
  String(value).replace(/\d/g, (digit) => digits[+digit]);
const subscript = (value: string): string => respell(value, "₀₁₂₃₄₅₆₇₈₉");
const power = (base: string, exponent: number): string =>
  exponent > 1 ? base + respell(exponent, "⁰¹²³⁴⁵⁶⁷⁸⁹") : base;

const PRIMES: Record<Space, string> = { raw: "", scaled: "′", whitened: "″" };

/** The solver's names b, w1, w2 as b, w₁, w₂ or as θ₀, θ₁, θ₂, with the primes of their space. */
export function parameterNames({ names }: Optimum, { view }: Scene, space: Space = "raw"): string[] {
  return names.map((name) => {
    const [letters, digits = ""] = name.split(/(\d+)$/);
    const index = digits || (name === "b" ? "0" : "1");
    return (view.notation === "theta" ? `θ${subscript(index)}` : letters + subscript(digits)) + PRIMES[space];
  });
}

/** What each parameter multiplies; "" for the intercept. */
export function termNames({ data, model }: Terms, text: Text, centre = 0): string[] {
  const terms = symbolLabels(data.labels, text)
    .slice(0, -1)
    .flatMap((label) => {
      const [sign, origin] = centre < 0 && label.kind !== "date" ? ["+", -centre] : ["−", centre];
      const shifted = centre !== 0 || label.kind === "date";
      const base = shifted ? `(${label.name} ${sign} ${formatCell(origin, label)})` : label.name;
      return Array.from({ length: model.degree }, (_, index) =>
        power(index && !shifted && base.includes(" ") ? `(${base})` : base, index + 1),
      );
    });
  return model.intercept ? ["", ...terms] : terms;
}

/** What an axis calls each parameter: "slope w", or "weight w₂ of rooms". */
export function parameterTitles(best: Optimum, scene: Scene, text: Text, space: Space): string[] {
  const [names, terms] = [parameterNames(best, scene, space), termNames(scene, text)];
  // A whitened term is a mix of all those before it, so it has no name of its own.
  if (space === "whitened") return names;
  const straight = terms.filter(Boolean).length === 1;
  return names.map((name, index) =>
    !terms[index]
      ? text.interceptAxis(name)
      : straight
        ? text.slopeAxis(name)
        : text.weightAxis(name, terms[index]),
  );
}

export function formatEquation(terms: Terms, text: Text, { centre, coefficients, digits }: Equation): string {
  const names = termNames(terms, text, centre);
  const sum = coefficients.map((coefficient, index) => {
    const sign = coefficient < 0 ? (index ? " − " : "−") : index ? " + " : "";
    return (
      sign + formatNumber(Math.abs(coefficient), Math.max(4, digits)) + (names[index] && `·${names[index]}`)
    );
  });
  return `${symbolLabels(terms.data.labels, text)[terms.data.x.length].name} = ${sum.join("")}`;
}

/** "b = 1.000, w = 2.000", for text alternatives. */
export function formatParameters(names: readonly string[], values: readonly number[]): string {
  return names.map((name, index) => `${name} = ${formatNumber(values[index])}`).join(", ");
}
