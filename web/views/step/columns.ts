/** The batch as columns, from x to each row's part of the gradient. Each has the formula that gives it from earlier ones. */
import { symbolLabels } from "../column-names.ts";
import type { Example } from "./example.ts";
import {
  clip,
  type Expression,
  minus,
  ONE,
  over,
  power,
  product,
  type Quantity,
  sign,
  write,
} from "./expression.ts";
import { mix, parametersAt, scalesOf, termsOf, whiteningWeights } from "./spaces.ts";
import { subscript } from "./symbols.ts";

/** As a quantity, its value is that of its largest cell. */
export interface Column extends Quantity {
  readonly caption: string;
  readonly cells: readonly number[];
  /** Absent for the data itself. */
  readonly expression?: Expression;
}

export const isColumn = (quantity: Quantity): quantity is Column => "cells" in quantity;

export interface Columns {
  readonly x: Column[];
  /** Of x, or of x′ where there is one. */
  readonly powers: Column[];
  readonly standardized: Column[];
  readonly whitened: Column[];
  readonly y: Column;
  readonly prediction: Column;
  readonly residual: Column;
  /** Empty for the squared loss, whose slope is the residual. */
  readonly slope: Column[];
  /** One for each parameter. */
  readonly shares: Column[];
}

/** For the first `count` rows of the batch. */
export function columnsOf(example: Example, count: number): Columns {
  const { worked, data, model, best, text, letters } = example;
  const { space } = worked;
  const rows = worked.rows.slice(0, count);
  const column = (
    symbol: string,
    caption: string,
    cell: (row: (typeof rows)[number], at: number) => number,
    expression?: Expression,
  ): Column => {
    const cells = rows.map(cell);
    return { symbol, caption, cells, expression, value: Math.max(...cells.map(Math.abs)) };
  };
  const labels = symbolLabels(data.labels, text);
  const [terms, scales] = [termsOf(example), scalesOf(example)];
  const first = model.intercept ? 1 : 0;

  const x = scales.map(({ index }, j) => column(`x${index}`, labels[j].name, ({ row }) => data.x[j][row]));
  const features =
    space === "raw"
      ? x
      : scales.map(({ index, centre, spread }, j) => {
          const expression = over(centre ? minus(x[j], centre) : x[j], spread);
          return column(`x${index}′`, "", (_, at) => worked.scaledTerms[first + j][at], expression);
        });
  const unmixed = terms.map(({ feature, degree }, j) => {
    const term = power(features[feature], degree);
    const cells = space === "raw" ? worked.terms[j] : worked.scaledTerms[j];
    return degree > 1 ? column(write(term), "", (_, at) => cells[at], term) : term;
  });
  const weights = whiteningWeights(example);
  const mixed = weights.map((_, j) => {
    if (j < first) return ONE;
    const symbol = `x${terms.length - first > 1 ? subscript(j - first + 1) : ""}″`;
    const expression = mix(
      weights.map((row) => row[j]),
      unmixed,
    );
    return column(symbol, "", (_, at) => worked.terms[j][at], expression);
  });
  const own = space === "whitened" ? mixed : unmixed;
  const derived = unmixed.slice(first + x.length) as Column[];

  const y = column("y", labels[x.length].name, ({ row }) => data.y[row]);
  const parameters = parametersAt(example, worked.position, space);
  const prediction = column(
    letters.prediction,
    text.worked.prediction,
    (row) => row.prediction,
    mix(parameters, own),
  );
  const residual = column("r", text.worked.residual, (row) => row.residual, minus(prediction, y));
  const robust =
    model.loss === "huber" ? clip(residual, { symbol: "δ", value: best.delta ?? 0 }) : sign(residual);
  const slope = model.loss === "squared" ? [] : [column("ψ", text.worked.slope, (row) => row.slope, robust)];
  const rowCount = { symbol: letters.rowCount, value: worked.rowCount };
  const shares = own.map((term, j) => {
    const expression = over(product(slope[0] ?? residual, term), rowCount);
    return column(
      write(expression),
      text.worked.forParameter(parameters[j].symbol),
      (row) => row.share[j],
      expression,
    );
  });
  return {
    x,
    standardized: space === "raw" ? [] : features,
    powers: derived,
    whitened: mixed.slice(first) as Column[],
    y,
    prediction,
    residual,
    slope,
    shares,
  };
}

/** The columns that lead to the residual, in the order in which they are worked out. */
export const predictionColumns = (all: Columns): Column[] => [
  ...all.x,
  ...all.standardized,
  ...all.powers,
  ...all.whitened,
  all.prediction,
  all.y,
  all.residual,
];
