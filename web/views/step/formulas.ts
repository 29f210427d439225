/** From the gradient to the new parameters: the rate, each method's memory, and the update. */
import { range } from "d3-array";
import type { RunConfig } from "../../scene/scene.ts";
import type { Settings } from "../../solver/types.ts";
import { NOISE } from "./digits.ts";
import type { Example } from "./example.ts";
import {
  cos,
  type Expression,
  expMinus,
  type Line,
  literal,
  minus,
  ONE,
  over,
  plus,
  power,
  product,
  type Quantity,
  root,
  sum,
  times,
  toThe,
} from "./expression.ts";

/** What a method's formula is made of, for one parameter. */
interface Parts extends Record<"g" | "mu" | "beta1" | "beta2" | "epsilon", Quantity> {
  readonly moment: string;
  /** Updates one place of the memory, and returns its new value. */
  remember(place: number, symbol: string, update: (old: Quantity) => Expression): Quantity;
  /** Makes up for a memory that started at 0, and returns the result. */
  correct(place: number, stored: Quantity, beta: Quantity): Quantity;
}

interface Formula {
  /** What the rate multiplies, in a word. */
  readonly follows: "gradient" | "velocity" | "direction";
  direction(parts: Parts): Expression;
}

const average = (beta: Quantity, fresh: Expression) => (old: Quantity) =>
  plus(times(beta, old), times(minus(ONE, beta), fresh));
const velocity = ({ remember, mu, g }: Parts): Quantity => remember(0, "v", (v) => plus(times(mu, v), g));
const adapted = (pull: Quantity, squares: Quantity, { epsilon }: Parts): Expression =>
  over(pull, plus(root(squares), epsilon));

export const FORMULAS: Record<RunConfig["method"], Formula> = {
  plain: { follows: "gradient", direction: ({ g }) => g },
  "line-search": { follows: "gradient", direction: ({ g }) => g },
  momentum: { follows: "velocity", direction: velocity },
  nesterov: { follows: "direction", direction: (parts) => plus(parts.g, times(parts.mu, velocity(parts))) },
  adagrad: {
    follows: "direction",
    direction(parts) {
      const s = parts.remember(0, "s", (old) => plus(old, power(parts.g, 2)));
      return adapted(parts.g, s, parts);
    },
  },
  rmsprop: {
    follows: "direction",
    direction(parts) {
      const s = parts.remember(0, "s", average(parts.beta2, power(parts.g, 2)));
      return adapted(parts.g, s, parts);
    },
  },
  adam: {
    follows: "direction",
    direction(parts) {
      const { g, beta1, beta2, moment, remember, correct } = parts;
      const m = remember(0, moment, average(beta1, g));
      const s = remember(1, "s", average(beta2, power(g, 2)));
      return adapted(correct(0, m, beta1), correct(1, s, beta2), parts);
    },
  },
};

const rateOf = ({ worked }: Example): Quantity => ({ symbol: "α", value: worked.rate });

/** parameter ← parameter − move, where `move` is given the rate. */
export function parameterLine(
  example: Example,
  index: number,
  symbol: string,
  move: (rate: Quantity) => Expression,
): Line {
  const previous = { symbol, value: example.worked.before[index] };
  const result = { symbol, value: example.worked.after[index] };
  return { result, previous, expression: minus(previous, move(rateOf(example))) };
}

/** One parameter's memory, and then its update. */
export function updateLines(example: Example, index: number, name: string): Line[] {
  const { worked, settings, letters } = example;
  const lines: Line[] = [];
  const count = { symbol: "t+1", value: worked.step + 1 };
  const direction = FORMULAS[worked.method].direction({
    g: { symbol: "g", value: worked.gradient[index] },
    mu: { symbol: "μ", value: settings.momentum },
    beta1: { symbol: "β₁", value: settings.beta1 },
    beta2: { symbol: "β₂", value: settings.beta2 },
    epsilon: { symbol: "ε", value: settings.epsilon },
    moment: letters.moment,
    remember(place, symbol, update) {
      const previous = { symbol, value: worked.oldMemory[place][index] };
      const result = { symbol, value: worked.newMemory[place][index] };
      lines.push({ result, previous, expression: update(previous) });
      return result;
    },
    correct(place, stored, beta) {
      const result = {
        symbol: `${stored.symbol}\u0302`.normalize(),
        value: worked.memory[place].values[index],
      };
      lines.push({ result, expression: over(stored, minus(ONE, toThe(beta, count))) });
      return result;
    },
  });
  return [...lines, parameterLine(example, index, name, (rate) => times(rate, direction))];
}

type Schedule = (parts: Record<"first" | "decay" | "t" | "last", Quantity>) => Expression;

const SCHEDULES: Record<Settings["schedule"], Schedule | null> = {
  constant: null,
  "inverse-time": ({ first, decay, t }) => over(first, plus(ONE, times(decay, t))),
  exponential: ({ first, decay, t }) => times(first, expMinus(times(decay, t))),
  cosine: ({ first, t, last }) =>
    over(times(first, plus(ONE, cos(over(times(literal(Math.PI, "π"), t), last)))), literal(2)),
};

/** How a schedule gives this step's rate. */
export function scheduleLine(example: Example): Line | null {
  const { settings, worked } = example;
  const expression = SCHEDULES[settings.schedule]?.({
    first: { symbol: "α₀", value: settings.rate },
    decay: { symbol: "k", value: settings.decay },
    t: { symbol: "t", value: worked.step },
    last: { symbol: "T", value: settings.maxSteps },
  });
  return expression ? { result: rateOf(example), expression } : null;
}

/** Beyond this, gᵀHg has more terms than anyone would add up. */
const MOST_CURVATURE_TERMS = 100;

/** How the line search gives this step's rate, where it has a formula. */
export function searchLines(example: Example): Line[] {
  const { gradient, hessian, curvature, rate } = example.worked;
  if (curvature === null || rate === 0) return [];
  const g = gradient.map((value) => ({ symbol: "g", value }));
  const result = { symbol: "gᵀHg", value: curvature };
  const terms = hessian.flatMap((column, j) =>
    range(j + 1).flatMap((i) => {
      const entry = { symbol: "H", value: column[i] };
      if (Math.abs(entry.value) <= NOISE * Math.sqrt(hessian[i][i]) * Math.sqrt(column[j])) return [];
      return i === j ? times(entry, power(g[j], 2)) : product(literal(2), entry, g[i], g[j]);
    }),
  );
  const rateLine = {
    result: rateOf(example),
    expression: over(sum(g.map((each) => power(each, 2))), result),
  };
  return terms.length > MOST_CURVATURE_TERMS ? [rateLine] : [{ result, expression: sum(terms) }, rateLine];
}
