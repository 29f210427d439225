/** The arithmetic between a run's own parameters, the standardized ones and those in the data's units. */
import { max, range } from "d3-array";
import type { Position, Space } from "../../solver/types.ts";
import { NOISE } from "./digits.ts";
import type { Example } from "./example.ts";
import {
  type Expression,
  type Line,
  literal,
  minus,
  ONE,
  over,
  plus,
  power,
  product,
  type Quantity,
  sum,
  times,
} from "./expression.ts";
import { subscript } from "./symbols.ts";

/** A parameter multiplies this power of this feature. The intercept's power is 0. */
export interface Term {
  readonly feature: number;
  readonly degree: number;
}

export function termsOf({ model, data }: Example): Term[] {
  const terms = data.x.flatMap((_, feature) =>
    range(1, model.degree + 1).map((degree) => ({ feature, degree })),
  );
  return model.intercept ? [{ feature: 0, degree: 0 }, ...terms] : terms;
}

/** x′ = (x − centre) / spread. Without an intercept there is no centre. */
export interface Scale {
  readonly index: string;
  readonly centre: Quantity | null;
  readonly spread: Quantity;
}

export function scalesOf({ worked: { features }, model, text }: Example): Scale[] {
  return features.map(({ centre, spread, isConstant }, feature) => {
    const index = features.length > 1 ? subscript(feature + 1) : "";
    const word = isConstant ? text.worked.divisor : model.intercept ? text.worked.sd : text.worked.rms;
    return {
      index,
      centre: model.intercept ? { symbol: text.worked.mean + index, value: centre } : null,
      spread: { symbol: word + index, value: spread },
    };
  });
}

export const parametersAt = (example: Example, position: Position, space: Space): Quantity[] =>
  example.names(space).map((symbol, index) => ({ symbol, value: position[space][index] }));

/** Entry [i][j] is what the standardized parameter i gains from each unit of the run's parameter j, or null for nothing. */
type Weights = (Expression | null)[][];

export function whiteningWeights({ worked: { whitening }, model }: Example): Weights {
  const noise = whitening.map((column) => NOISE * (max(column, Math.abs) as number));
  return whitening.map((_, i) =>
    whitening.map((column, j) => {
      if (model.intercept && i + j === 0) return ONE;
      return Math.abs(column[i]) > noise[j] ? { symbol: "", value: column[i] } : null;
    }),
  );
}

const choose = (n: number, k: number): number => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);

/** What the binomial theorem gives the lower term from the higher, apart from the spread. Null for nothing. */
function binomial(lower: Term, higher: Term, { centre }: Scale): Expression | null {
  if (lower === higher) return ONE;
  const isPart = lower.degree < higher.degree && (lower.degree === 0 || lower.feature === higher.feature);
  if (!centre || !isPart) return null;
  return product(literal(choose(higher.degree, lower.degree)), power(centre, higher.degree - lower.degree));
}

/** From x = centre + spread × x′. */
function rawWeights(example: Example): Weights {
  const [terms, scales] = [termsOf(example), scalesOf(example)];
  return terms.map((lower) =>
    terms.map((higher) => {
      const scale = scales[higher.feature];
      const factor = binomial(lower, higher, scale);
      return factor && product(factor, power(scale.spread, lower.degree));
    }),
  );
}

/** Σ weight × value. */
export const mix = (weights: readonly (Expression | null)[], values: readonly Expression[]): Expression =>
  sum(weights.flatMap((weight, index) => (weight ? product(weight, values[index]) : [])));

/** The standardized parameters, from the run's own. */
function scaledLines(example: Example, position: Position, weights: Weights): Line[] {
  const own = parametersAt(example, position, example.worked.space);
  return parametersAt(example, position, "scaled").map((result, i) => ({
    result,
    expression: mix(weights[i], own),
  }));
}

/** After the step: from whitened parameters to standardized ones. */
export const unwhiteningLines = (example: Example): Line[] =>
  scaledLines(example, example.worked.next, whiteningWeights(example));

/** After the step: from standardized parameters to the data's units, by multiplying out the powers of x′. */
export function unscalingLines(example: Example): Line[] {
  const { position, next } = example.worked;
  const [terms, scales] = [termsOf(example), scalesOf(example)];
  const scaled = parametersAt(example, next, "scaled");
  return parametersAt(example, next, "raw").map((result, i) => {
    const parts = terms.flatMap((higher, j) => {
      const scale = scales[higher.feature];
      const factor = binomial(terms[i], higher, scale);
      if (!factor) return [];
      const part = higher.degree
        ? over(product(scaled[j], factor), power(scale.spread, higher.degree))
        : scaled[j];
      return { part, join: (higher.degree - terms[i].degree) % 2 ? minus : plus };
    });
    const expression = parts.slice(1).reduce((sofar, { part, join }) => join(sofar, part), parts[0].part);
    return { result, expression, comparedWith: position.raw[i] };
  });
}

/** The ridge's part of the gradient. It is on the standardized weights, so a run in another space finds those first. */
export function penaltyLines(example: Example): Line[] {
  const { worked, model, text } = example;
  const first = model.intercept ? 1 : 0;
  const lambda = { symbol: "λ", value: model.ridge };
  const scaled = parametersAt(example, worked.position, "scaled");
  const names = example.names(worked.space);
  const lines = (pull: (j: number) => Expression): Line[] =>
    range(first, names.length).map((j) => ({
      result: { symbol: text.worked.penaltyOn(names[j]), value: worked.penalty[j] },
      expression: times(lambda, pull(j)),
    }));
  if (worked.space === "scaled") return lines((j) => scaled[j]);

  const weights = worked.space === "raw" ? rawWeights(example) : whiteningWeights(example);
  const weightsOn = (j: number): Weights[number] => weights.map((row, i) => (i < first ? null : row[j]));
  return [
    ...scaledLines(example, worked.position, weights).slice(first),
    ...lines((j) => mix(weightsOn(j), scaled)),
  ];
}
