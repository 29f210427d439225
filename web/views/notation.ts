/** The names of parameters, and equations written with the data's own names. */
import { parameterCount, type Scene } from "../scene/scene.ts";
import type { Equation, Space } from "../solver/types.ts";
import { formatCell, formatNumber } from "./numbers.ts";

type Terms = Pick<Scene, "data" | "model">;

const respell = (value: number, digits: string): string =>
  String(value).replace(/\d/g, (digit) => digits[+digit]);
const subscript = (value: number): string => respell(value, "₀₁₂₃₄₅₆₇₈₉");
const power = (base: string, exponent: number): string =>
  exponent > 1 ? base + respell(exponent, "⁰¹²³⁴⁵⁶⁷⁸⁹") : base;

/** Cuts the middle out of a long name, since names that are alike tend to differ at one end. */
export function shorten(name: string, most = 30): string {
  const letters = [...name];
  if (letters.length <= most) return name;
  const kept = Math.max(2, Math.floor(most / 2) - 1);
  return `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
}

/** b, w or θ₀, θ₁. A prime marks the coefficients of standardised terms. */
export function parameterNames(scene: Scene, space: Space = "raw"): string[] {
  const { intercept } = scene.model;
  const weights = parameterCount(scene) - Number(intercept);
  return Array.from({ length: parameterCount(scene) }, (_, index) => {
    const term = index + Number(!intercept);
    const plain = term === 0 ? "b" : weights === 1 ? "w" : `w${subscript(term)}`;
    return (
      (scene.view.notation === "theta" ? `θ${subscript(term)}` : plain) + (space === "scaled" ? "′" : "")
    );
  });
}

/** What each parameter multiplies; "" for the intercept. */
export function termNames({ data, model }: Terms, centre = 0): string[] {
  const terms = data.labels.slice(0, -1).flatMap((label) => {
    const [sign, origin] = centre < 0 && label.kind !== "date" ? ["+", -centre] : ["−", centre];
    const shifted = centre !== 0 || label.kind === "date";
    const base = shifted
      ? `(${shorten(label.name)} ${sign} ${formatCell(origin, label)})`
      : shorten(label.name);
    return Array.from({ length: model.degree }, (_, index) => power(base, index + 1));
  });
  return model.intercept ? ["", ...terms] : terms;
}

export function formatEquation(terms: Terms, { centre, coefficients, digits }: Equation): string {
  const names = termNames(terms, centre);
  const sum = coefficients.map((coefficient, index) => {
    const sign = coefficient < 0 ? (index ? " − " : "−") : index ? " + " : "";
    return (
      sign + formatNumber(Math.abs(coefficient), Math.max(4, digits)) + (names[index] && `·${names[index]}`)
    );
  });
  return `${shorten(terms.data.labels[terms.data.x.length].name)} = ${sum.join("")}`;
}

/** "b = 1.000, w = 2.000", for text alternatives. */
export function formatParameters(scene: Scene, space: Space, values: readonly number[]): string {
  return parameterNames(scene, space)
    .map((name, index) => `${name} = ${formatNumber(values[index])}`)
    .join(", ");
}
